"""The richest players."""

from collections.abc import Sequence

from bot.features.servers.actions import ShowSeason
from bot.framework.leaderboards import LeaderboardPresenter
from bot.framework.screen import Button
from bot.framework.translation import N_, _
from core.money import dollars
from core.rankings.pages import LeaderboardPage
from core.rankings.ranking import Standing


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

    def buttons(self, shown: LeaderboardPage, viewer: int) -> list[Button]:
        past = Button(_("Past seasons"), ShowSeason(viewer, shown.is_global, 0))
        return [past] if shown.honours else []

    def honours(self, standings: Sequence[Standing]) -> list[str]:
        return [_("**Last season**"), *self.rows(standings)]
