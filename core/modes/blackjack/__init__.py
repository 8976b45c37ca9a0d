"""Casino blackjack, alone against the dealer."""

from core.modes.blackjack.mode import FEATURE, MODE, TOPIC, deal, hint, play, resume

__all__ = ["FEATURE", "MODE", "TOPIC", "deal", "hint", "play", "resume"]
