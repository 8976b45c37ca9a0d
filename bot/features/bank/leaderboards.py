"""The richest players."""

from collections.abc import Sequence

from bot.features.servers.actions import ShowSeason
from bot.framework.markup import countdown
from bot.framework.presenters import LeaderboardPresenter
from bot.framework.screen import Button
from core.money import dollars
from core.rankings.pages import LeaderboardPage
from core.rankings.ranking import Standing
from core.runtime.app import App, Caller
from core.servers.seasons import own_season
from core.translation import N_, _


class BankrollLeaderboard(LeaderboardPresenter):
    name = N_("bankroll")
    order = 10

    def title(self) -> str:
        return _("Bankroll")

    def caption(self) -> str:
        return _("Money, with wagers in play")

    def how_to_join(self) -> str:
        return _("Play a round of /21 to get on this board.")

    def format_value(self, value: int) -> str:
        return dollars(value)

    async def headline(self, app: App, caller: Caller, shown: LeaderboardPage) -> str | None:
        if shown.is_global or not caller.guild_id:
            return None
        is_own, ends_at = await own_season(app, caller.guild_id)
        if ends_at:
            return _(
                "This server's own bankrolls. The season ends {when}.", when=countdown(ends_at)
            )
        return _("This server's own bankrolls.") if is_own else None

    def buttons(self, shown: LeaderboardPage, viewer: int) -> list[Button]:
        past = Button(_("Past seasons"), ShowSeason(viewer, shown.is_global, 0))
        return [past] if shown.honours else []

    def honours(self, standings: Sequence[Standing]) -> list[str]:
        return [_("**Last season**"), *self.rows(standings)]
