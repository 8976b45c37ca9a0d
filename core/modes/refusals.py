"""Refusals that all modes share."""

from core.errors import Refusal


class GameGone(Refusal):
    _sentence = "That game is no longer stored."


class GameVoided(Refusal):
    _sentence = "That game was called off, and any wager was returned."
