"""The highest ratings."""

from bot.framework.presenters import LeaderboardPresenter
from core.modes.duel.leaderboards import DUELS_TO_RANK
from core.translation import N_, _, ngettext


class RatingLeaderboard(LeaderboardPresenter):
    name = N_("rating")
    order = 70

    def title(self) -> str:
        return _("Duel rating")

    def caption(self) -> str:
        return _("Glicko-2 rating from duels")

    def how_to_join(self) -> str:
        return ngettext(
            "Play {count} rated duel with /duel to get on this board.",
            "Play {count} rated duels with /duel to get on this board.",
            DUELS_TO_RANK,
        )

    def format_value(self, value: int) -> str:
        return str(value)
