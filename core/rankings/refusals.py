"""Why a leaderboard is not shown."""

from core.errors import Refusal
from core.translation import N_


class LeaderboardGone(Refusal):
    _sentence = N_("That leaderboard is no longer kept. See the latest with /leaderboard.")
