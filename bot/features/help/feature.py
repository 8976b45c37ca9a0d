"""What this feature brings."""

from bot.features.help.cog import Help
from bot.framework.features import Feature

FEATURE = Feature(Help)
