"""Why a leaderboard is not shown."""

from bot.framework.refusals import add_wordings
from bot.framework.translation import N_
from core.rankings.refusals import LeaderboardGone

add_wordings(
    {LeaderboardGone: N_("That leaderboard is no longer kept. See the latest with /leaderboard.")}
)
