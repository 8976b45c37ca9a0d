"""Refusals that all modes share."""

from core.errors import Refusal


class GameGone(Refusal):
    _sentence = "That game is no longer stored."


class GameVoided(Refusal):
    _sentence = "That game was called off, and any wager was returned."


class OtherEconomy(Refusal):
    _sentence = "That wager was for another bankroll, so no round was dealt."
