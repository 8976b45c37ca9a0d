"""The best Solitaire scores."""

from bot.features.solitaire.screens import short_points
from bot.framework.presenters import LeaderboardPresenter
from core.translation import N_, _


class SolitaireLeaderboard(LeaderboardPresenter):
    name = N_("solitaire")
    order = 30

    def title(self) -> str:
        return _("Solitaire")

    def caption(self) -> str:
        return _("Best /solitaire score without hints. Daily deals and duels do not count")

    def how_to_join(self) -> str:
        return _("Finish a /solitaire without hints to get on this board.")

    def format_value(self, value: int) -> str:
        return short_points(value)
