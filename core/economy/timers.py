"""Finishing the end of a season."""

from core.economy.seasons import RESET, finish_season

TIMERS = {RESET: finish_season}
