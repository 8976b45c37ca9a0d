"""What this feature brings."""

from bot.features.solo21.cog import Solo21
from bot.features.solo21.drill import TwentyOneDrill
from bot.features.solo21.help import GameOf21Help
from bot.features.solo21.leaderboards import SkillLeaderboard, StreakLeaderboard
from bot.features.solo21.profile import TwentyOneSection
from bot.features.solo21.review import TwentyOneReviews
from bot.features.solo21.screens import GAME
from bot.framework.features import Feature

FEATURE = Feature(
    Solo21,
    help=[GameOf21Help()],
    modes=[GAME],
    reviews=[TwentyOneReviews()],
    drills=[TwentyOneDrill()],
    leaderboards=[StreakLeaderboard(), SkillLeaderboard()],
    profile=[TwentyOneSection()],
)
