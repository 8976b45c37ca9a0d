"""What this feature brings."""

from bot.features.privacy.cog import Privacy
from bot.features.privacy.help import DataHelp
from bot.framework.features import Feature

FEATURE = Feature(Privacy, help=[DataHelp()])
