"""The weekly league."""

from collections.abc import Sequence

from bot.features.solitaire.screens import short_points
from bot.framework.presenters import LeaderboardPresenter, winner_names
from core.rankings.ranking import Standing
from core.translation import N_, _, ngettext


class WeeklyLeaderboard(LeaderboardPresenter):
    name = N_("weekly")
    order = 55

    def title(self) -> str:
        return _("Weekly")

    def caption(self) -> str:
        return _("Best five daily scores from Monday to Sunday, UTC")

    def how_to_join(self) -> str:
        return _("Finish a /daily this week to get on this board.")

    def format_value(self, value: int) -> str:
        return short_points(value)

    def honours(self, standings: Sequence[Standing]) -> list[str]:
        line = ngettext(
            "**Last week** · won with {count} point by {names}",
            "**Last week** · won with {count} points by {names}",
            standings[0].value,
            names=winner_names(standings),
        )
        return [line]
