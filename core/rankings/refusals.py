"""Why a leaderboard is not shown."""

from core.errors import Refusal


class LeaderboardGone(Refusal):
    _sentence = "That leaderboard is no longer kept."
