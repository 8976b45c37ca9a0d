"""/bankroll and /rebuy."""

from discord import app_commands

from bot.features.bank import actions, screens
from bot.features.solo21.screens import GAME
from bot.framework.cog import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import Screen
from bot.framework.translation import N_
from core.economy import bank
from core.players import accounts


class Bank(FeatureCog):
    @app_commands.command(description=N_("See your bankroll and its latest changes"))
    async def bankroll(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._bankroll)

    @app_commands.command(description=N_("Broke? Start again with a fresh bankroll"))
    async def rebuy(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._rebuy)

    @on_press
    async def rebuy_pressed(self, responder: Responder, action: actions.Rebuy) -> Answer:
        return await self._rebuy(responder)

    async def _bankroll(self, responder: Responder) -> Screen:
        await accounts.notice_name(self.app, responder.caller)
        return screens.bankroll(responder.name, await bank.statement(self.app, responder.caller))

    async def _rebuy(self, responder: Responder) -> Screen:
        return await GAME.rebuy(self.app, responder.caller)
