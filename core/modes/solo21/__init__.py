"""The Game of 21, alone against the dealer."""

from core.modes.solo21.use_cases import Round, deal, hint, look, play, resume

__all__ = ["Round", "deal", "hint", "look", "play", "resume"]
