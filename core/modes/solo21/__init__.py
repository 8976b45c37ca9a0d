"""The Game of 21, alone against the dealer."""

from core.modes.rounds import Round
from core.modes.solo21.use_cases import ROUNDS, deal, hint, play, resume

__all__ = ["ROUNDS", "Round", "deal", "hint", "play", "resume"]
