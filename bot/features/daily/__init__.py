"""One Solitaire deck a day for everyone, and the weekly league."""

from bot.features.daily.cog import DailyCog
from bot.features.daily.pages import (
    DailyHelp,
    DailyHome,
    DailyLeaderboard,
    DailySection,
    WeeklyLeaderboard,
)
from bot.features.daily.screens import DailyPresenter
from bot.features.solitaire.coaching import BoardReviews
from bot.framework.features import Feature
from core.modes.daily import MODE

FEATURE = Feature(
    DailyCog,
    home=[DailyHome()],
    profile=[DailySection()],
    help=[DailyHelp()],
    modes=[DailyPresenter()],
    reviews=[BoardReviews(MODE)],
    leaderboards=[DailyLeaderboard(), WeeklyLeaderboard()],
)
