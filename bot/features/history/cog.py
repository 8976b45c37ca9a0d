"""/history."""

from discord import app_commands

from bot.features.history import actions, screens
from bot.framework.features import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import Screen
from core.players import history
from core.translation import N_


class History(FeatureCog):
    @app_commands.command(
        name="history",
        description=N_("Look back through your games and every change to your bankroll"),
    )
    async def history_command(self, interaction: Interaction) -> None:
        await self.answer(interaction, lambda responder: self._games(responder, 0), is_private=True)

    @on_press
    async def games(self, responder: Responder, action: actions.GamesPage) -> Answer:
        return await self._games(responder, action.page)

    @on_press
    async def ledger(self, responder: Responder, action: actions.LedgerPage) -> Answer:
        page = await history.ledger_page(self.app, responder.caller, action.page)
        return screens.ledger(self.features, responder.caller.id, page)

    async def _games(self, responder: Responder, page: int) -> Screen:
        return screens.games(
            self.features,
            responder.caller.id,
            await history.games_page(self.app, responder.caller, page),
        )
