"""Refusals that all modes share."""

from core.errors import Refusal
from core.translation import N_


class GameGone(Refusal):
    _sentence = N_("That game is no longer stored. Start a new one with /21 or /solitaire.")


class GameVoided(Refusal):
    _sentence = N_("That game was called off, and any wager was returned.")


class OtherEconomy(Refusal):
    _sentence = N_("That wager was for another bankroll, so no round was dealt.")
