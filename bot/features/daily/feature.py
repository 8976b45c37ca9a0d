"""What this feature brings."""

from bot.features.daily.cog import Daily
from bot.features.daily.help import DailyHelp
from bot.features.daily.leaderboards import DailyLeaderboard
from bot.features.daily.presenter import DailyPresenter
from bot.features.solitaire.review import BoardReviews
from bot.framework.features import Feature
from core.modes.daily import MODE

FEATURE = Feature(
    Daily,
    help=[DailyHelp()],
    modes=[DailyPresenter()],
    reviews=[BoardReviews(MODE)],
    leaderboards=[DailyLeaderboard()],
)
