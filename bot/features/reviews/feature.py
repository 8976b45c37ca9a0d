"""What this feature brings."""

from bot.features.reviews.cog import Reviews
from bot.features.reviews.help import CoachingHelp
from bot.framework.features import Feature

FEATURE = Feature(Reviews, help=[CoachingHelp()])
