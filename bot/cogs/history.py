"""/history, reviews and /fairness."""

from discord import app_commands

from bot.cogs.call import Call
from bot.cogs.desk import Answer, DeskCog, Interaction, on_press
from bot.screens import actions, history, reviews
from bot.screens import fairness as fairness_screens
from bot.screens.screen import Screen
from core.services import coaching, fairness, records


class History(DeskCog):
    @app_commands.command(name="history")
    async def history_command(self, interaction: Interaction) -> None:
        """Look back through your games and every change to your bankroll"""
        await self.answer(interaction, lambda call: self._games(call, 0), is_private=True)

    @app_commands.command(name="fairness")
    @app_commands.describe(
        phrase="Words of your own to mix into every shuffle, up to 64 characters"
    )
    async def fairness_command(self, interaction: Interaction, phrase: str | None = None) -> None:
        """Check that the shuffles are fair"""
        await self.answer(interaction, lambda call: self._fairness(call, phrase), is_private=True)

    @on_press
    async def games(self, call: Call, action: actions.GamesPage) -> Answer:
        return await self._games(call, action.page)

    @on_press
    async def ledger(self, call: Call, action: actions.LedgerPage) -> Answer:
        page = await records.ledger_page(self.app, call.caller, action.page)
        return history.ledger(call.caller.id, page)

    @on_press
    async def review(self, call: Call, action: actions.ShowReview) -> Answer:
        return reviews.review(
            call.caller.id, await coaching.review(self.app, call.caller, action.game)
        )

    @on_press
    async def proof(self, call: Call, action: actions.ShowProof) -> Answer:
        return fairness_screens.proof(await records.record(self.app, call.caller, action.game))

    @on_press
    async def clear_phrase(self, call: Call, action: actions.ClearPhrase) -> Answer:
        return await self._fairness(call, "")

    async def _games(self, call: Call, page: int) -> Screen:
        return history.games(call.caller.id, await records.games_page(self.app, call.caller, page))

    async def _fairness(self, call: Call, phrase: str | None) -> Screen:
        found = await fairness.show(self.app, call.caller, phrase)
        return fairness_screens.fairness(call.caller.id, found)
