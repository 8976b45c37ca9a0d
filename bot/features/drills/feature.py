"""What this feature brings."""

from bot.features.drills.cog import Drills
from bot.features.drills.help import DrillsHelp
from bot.framework.features import Feature

FEATURE = Feature(Drills, help=[DrillsHelp()])
