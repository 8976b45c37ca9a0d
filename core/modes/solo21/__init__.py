"""The Game of 21, alone against the dealer."""

from core.modes.solo21.mode import FEATURE, MODE, TOPIC, costliest_habit, deal, hint, play, resume

__all__ = ["FEATURE", "MODE", "TOPIC", "costliest_habit", "deal", "hint", "play", "resume"]
