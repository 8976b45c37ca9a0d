"""What this feature brings."""

from bot.features.rankings.cog import Rankings
from bot.features.rankings.help import LeaderboardsHelp
from bot.framework.features import Feature

FEATURE = Feature(Rankings, help=[LeaderboardsHelp()])
