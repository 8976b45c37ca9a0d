"""The scores on today's deal."""

from collections.abc import Sequence

from bot.features.solitaire.screens import short_points
from bot.framework import markup
from bot.framework.presenters import LeaderboardPresenter, winner_names
from core.days import DAY, date_of
from core.modes import daily
from core.rankings.pages import LeaderboardPage
from core.rankings.ranking import Standing
from core.runtime.app import App, Caller
from core.translation import N_, _, ngettext


class DailyLeaderboard(LeaderboardPresenter):
    name = N_("daily")
    order = 50

    def title(self) -> str:
        return _("Daily")

    def caption(self) -> str:
        return _("Scores on the day's deal")

    def how_to_join(self) -> str:
        return _("Finish today's /daily to get on this board.")

    def format_value(self, value: int) -> str:
        return short_points(value)

    async def headline(self, app: App, caller: Caller, shown: LeaderboardPage) -> str | None:
        par, date = await daily.par(app, shown.day), markup.day(date_of(shown.day))
        if par is None:
            return date
        return _("{date} · Par: the coach scores **{par}**.", date=date, par=par)

    async def why_absent(self, app: App, caller: Caller, shown: LeaderboardPage) -> str:
        if shown.is_past:
            return _("You have no score here for that day.")
        if await daily.is_attempt_used(app, caller):
            return _(
                "Your attempt at today's deal is used. The next deal opens {when}.",
                when=markup.countdown((shown.day + 1) * DAY),
            )
        return self.how_to_join()

    def honours(self, standings: Sequence[Standing]) -> list[str]:
        line = ngettext(
            "**Yesterday** · won with {count} point by {names}",
            "**Yesterday** · won with {count} points by {names}",
            standings[0].value,
            names=winner_names(standings),
        )
        return [line]
