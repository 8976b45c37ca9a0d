"""Reminders by DM, for those who ask."""

from core.play.features import Feature

FEATURE = Feature("reminders")
