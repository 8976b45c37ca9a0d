"""What the cogs of the solo games for money share: the command's option, and choosing a wager."""

from functools import partial
from typing import Any, TypeVar

from discord import app_commands

from bot.features.bank.actions import Rebuy
from bot.features.bank.autocomplete import suggest_wagers
from bot.features.rounds.game import RoundPresenter
from bot.framework.actions import Owned
from bot.framework.features import FeatureBot, FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction
from core.translation import N_

Command = TypeVar("Command")


def wager_option(command: Command) -> Command:
    """Describes a command's `wager`, and suggests some while it is typed."""
    described = app_commands.describe(wager=N_("An amount such as 5 or 2.50, or half, or all"))
    return described(app_commands.autocomplete(wager=suggest_wagers)(command))


class RoundCog(FeatureCog):
    """A subclass adds its command, which calls `start`, and the handlers of its moves."""

    is_solo_game = True

    def __init__(self, bot: FeatureBot, game: RoundPresenter[Any, Any]) -> None:
        super().__init__(bot)
        self.game, actions = game, game.actions
        self.route(partial(self.game.wager, self.app), actions.deal, actions.ask, actions.typed)
        self.route(self._change_wager, actions.change)
        if actions.rebuy is not Rebuy:  # That one is the bank's, and leads to the first game.
            self.route(self._rebuy, actions.rebuy)

    async def start(self, interaction: Interaction, wager: str | None) -> None:
        await self.answer(
            interaction, lambda responder: self.game.start(self.app, responder.caller, wager)
        )

    async def _change_wager(self, responder: Responder, action: Owned) -> Answer:
        return await self.game.start(self.app, responder.caller)

    async def _rebuy(self, responder: Responder, action: Owned) -> Answer:
        return await self.game.rebuy(self.app, responder.caller)
