"""/fairness, and checking the shuffle of a past game."""

from discord import app_commands

from bot.features.fairness import actions, screens
from bot.framework.features import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import Screen
from core.players import fairness, history
from core.translation import N_


class Fairness(FeatureCog):
    @app_commands.command(name="fairness", description=N_("Check that the shuffles are fair"))
    @app_commands.describe(
        phrase=N_("Words of your own to mix into every shuffle, up to 64 characters")
    )
    async def fairness_command(self, interaction: Interaction, phrase: str | None = None) -> None:
        await self.answer(
            interaction, lambda responder: self._show(responder, phrase), is_private=True
        )

    @on_press
    async def proof(self, responder: Responder, action: actions.ShowProof) -> Answer:
        return screens.proof(
            self.features, await history.record(self.app, responder.caller, action.game)
        )

    @on_press
    async def clear_phrase(self, responder: Responder, action: actions.ClearPhrase) -> Answer:
        return await self._show(responder, "")

    async def _show(self, responder: Responder, phrase: str | None) -> Screen:
        found = await fairness.show(self.app, responder.caller, phrase)
        return screens.fairness(self.features, responder.caller.id, found)
