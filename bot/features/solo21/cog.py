"""/21 and its buttons."""

from discord import app_commands

from bot.features.bank.autocomplete import suggest_wagers
from bot.features.solo21 import actions
from bot.features.solo21.screens import GAME
from bot.framework.cog import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.translation import N_
from core.twentyone import Move


class Solo21(FeatureCog):
    is_solo_game = True

    @app_commands.command(
        name="21", description=N_("Play the Game of 21, or go back to your open round")
    )
    @app_commands.describe(wager=N_("An amount such as 5 or 2.50, or half, or all"))
    @app_commands.autocomplete(wager=suggest_wagers)
    async def twentyone_command(self, interaction: Interaction, wager: str | None = None) -> None:
        await self.answer(
            interaction, lambda responder: GAME.start(self.app, responder.caller, wager)
        )

    @on_press
    async def wager(
        self, responder: Responder, action: actions.Deal | actions.AskWager | actions.TypedWager
    ) -> Answer:
        return await GAME.wager(self.app, responder, action)

    @on_press
    async def change_wager(self, responder: Responder, action: actions.ChangeWager) -> Answer:
        return await GAME.start(self.app, responder.caller)

    @on_press
    async def move(self, responder: Responder, action: actions.Hit | actions.Hold) -> Answer:
        move = Move.HIT if isinstance(action, actions.Hit) else Move.HOLD
        return await GAME.play(self.app, responder.caller, action, move)

    @on_press
    async def hint(self, responder: Responder, action: actions.RoundHint) -> Answer:
        return await GAME.hint(self.app, responder.caller, action)
