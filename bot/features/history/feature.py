"""What this feature brings."""

from bot.features.history.cog import History
from bot.framework.features import Feature

FEATURE = Feature(History)
