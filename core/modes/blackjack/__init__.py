"""Casino blackjack, alone against the dealer."""

from core.modes.blackjack.use_cases import ROUNDS, deal, hint, play, resume

__all__ = ["ROUNDS", "deal", "hint", "play", "resume"]
