"""/blackjack and its buttons."""

from discord import app_commands

from bot.features.bank.autocomplete import suggest_wagers
from bot.features.blackjack import actions
from bot.features.blackjack.screens import GAME
from bot.framework import notices
from bot.framework.cog import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.translation import N_
from core.blackjack import Move


class Blackjack(FeatureCog):
    is_solo_game = True

    @app_commands.command(description=N_("Play casino blackjack, with Double and Split"))
    @app_commands.describe(wager=N_("An amount such as 5 or 2.50, or half, or all"))
    @app_commands.autocomplete(wager=suggest_wagers)
    async def blackjack(self, interaction: Interaction, wager: str | None = None) -> None:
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
    async def rebuy(self, responder: Responder, action: actions.Rebuy) -> Answer:
        return await GAME.rebuy(self.app, responder.caller)

    @on_press
    async def move(self, responder: Responder, action: actions.Play) -> Answer:
        if action.move not in list(Move):
            return notices.unknown()
        return await GAME.play(self.app, responder.caller, action, Move(action.move))

    @on_press
    async def hint(self, responder: Responder, action: actions.BlackjackHint) -> Answer:
        return await GAME.hint(self.app, responder.caller, action)
