"""/bankroll and /rebuy."""

from discord import app_commands

from bot.features.bank import actions, screens
from bot.features.rounds.game import RoundPresenter
from bot.framework.features import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import Screen
from core.economy import bank
from core.players import accounts
from core.translation import N_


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
        return screens.bankroll(
            self.features, responder.name, await bank.statement(self.app, responder.caller)
        )

    async def _rebuy(self, responder: Responder) -> Screen:
        """The wagers that follow are those of the first game in the list of features."""
        first = next(
            each for each in self.features.modes.values() if isinstance(each, RoundPresenter)
        )
        return await first.rebuy(self.app, responder.caller)
