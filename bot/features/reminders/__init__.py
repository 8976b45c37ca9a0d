"""Reminders by DM, for those who ask."""

from bot.features.reminders.cog import RemindersCog
from bot.features.reminders.screens import RemindersHome, button
from bot.framework.features import Feature

__all__ = ["FEATURE", "button"]

FEATURE = Feature(RemindersCog, home=[RemindersHome()])
