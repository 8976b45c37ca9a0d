"""What this feature brings."""

from bot.features.profiles.cog import Profiles
from bot.framework.features import Feature

FEATURE = Feature(Profiles)
