"""What this feature brings."""

from bot.features.fairness.cog import Fairness
from bot.framework.features import Feature

FEATURE = Feature(Fairness)
