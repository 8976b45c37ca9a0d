"""/leaderboard and its buttons."""

from discord import app_commands
from discord.app_commands import Choice

from bot.features.rankings import actions, screens
from bot.framework import notices
from bot.framework.features import FeatureBot, FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import Screen
from core.players import accounts
from core.rankings import pages
from core.translation import N_

LAST_PAGE = 1_000_000


class Rankings(FeatureCog):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot)
        boards = [Choice(name=name, value=name) for name in self.features.leaderboards]
        app_commands.choices(name=boards)(self.leaderboard)

    @app_commands.command(description=N_("See who is ahead"))
    @app_commands.rename(name="board")
    @app_commands.describe(name=N_("What to rank by"), scope=N_("This server, or everyone"))
    @app_commands.choices(
        scope=[Choice(name=scope, value=scope) for scope in (N_("server"), N_("global"))],
    )
    async def leaderboard(
        self, interaction: Interaction, name: str = "bankroll", scope: str = "server"
    ) -> None:
        is_global = scope == "global"
        await self.answer(interaction, lambda responder: self._page(responder, name, is_global, 0))

    @on_press
    async def turn(
        self, responder: Responder, action: actions.ShowLeaderboard | actions.ShowLeaderboardOn
    ) -> Answer:
        if action.name not in self.features.leaderboards or action.page > LAST_PAGE:
            return notices.unknown()
        day = action.day if isinstance(action, actions.ShowLeaderboardOn) else None
        screen = await self._page(responder, action.name, action.is_global, action.page, day)
        return screen if action.viewer == responder.caller.id else screen.as_private_message()

    async def _page(
        self, responder: Responder, name: str, is_global: bool, page: int, day: int | None = None
    ) -> Screen:
        caller = responder.caller
        await accounts.notice_name(self.app, caller)
        shown = await pages.leaderboard(self.app, caller, name, is_global, page, day)
        presenter = self.features.leaderboards[name]
        headline = await presenter.headline(self.app, caller, shown)
        why_absent = None if shown.own else await presenter.why_absent(self.app, caller, shown)
        return screens.leaderboard(
            self.features, shown, caller.id, bool(caller.guild_id), headline, why_absent
        )
