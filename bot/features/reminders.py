"""Reminders by DM, for those who ask."""

from bot.framework.features import Feature, FeatureCog

FEATURE = Feature(FeatureCog)
