"""The Game of 21, played alone."""

from bot.features.solo21.coaching import TwentyOneDrill, TwentyOneReviews
from bot.features.solo21.cog import Solo21Cog
from bot.features.solo21.pages import (
    HOME,
    GameOf21Help,
    SkillLeaderboard,
    StreakLeaderboard,
    TwentyOneSection,
)
from bot.features.solo21.screens import GAME
from bot.framework.features import Feature

FEATURE = Feature(
    Solo21Cog,
    home=[HOME],
    help=[GameOf21Help()],
    modes=[GAME],
    reviews=[TwentyOneReviews()],
    drills=[TwentyOneDrill()],
    leaderboards=[StreakLeaderboard(), SkillLeaderboard()],
    profile=[TwentyOneSection()],
)
