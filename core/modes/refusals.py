"""Refusals that all modes share."""

from core.errors import Refusal


class GameGone(Refusal):
    _sentence = "That game is no longer stored."
