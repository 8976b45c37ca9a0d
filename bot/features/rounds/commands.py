"""What the cogs of the solo games for money share: the command's option, and choosing a wager."""

from functools import partial
from typing import Any, ClassVar, TypeVar

from discord import app_commands

from bot.features.bank.autocomplete import suggest_wagers
from bot.features.rounds.game import RoundGame
from bot.framework.actions import Owned
from bot.framework.cog import FeatureBot, FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction
from bot.framework.translation import N_

Command = TypeVar("Command")


def wager_option(command: Command) -> Command:
    """Describes a command's `wager`, and suggests some while it is typed."""
    described = app_commands.describe(wager=N_("An amount such as 5 or 2.50, or half, or all"))
    return described(app_commands.autocomplete(wager=suggest_wagers)(command))


class RoundCog(FeatureCog):
    """A subclass adds its command, which calls `start`, and the handlers of its moves."""

    is_solo_game = True
    game: ClassVar[RoundGame[Any, Any, Any]]

    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot)
        actions = self.game.actions
        self.route(partial(self.game.wager, self.app), actions.deal, actions.ask, actions.typed)
        self.route(self._change_wager, actions.change)

    async def start(self, interaction: Interaction, wager: str | None) -> None:
        await self.answer(
            interaction, lambda responder: self.game.start(self.app, responder.caller, wager)
        )

    async def _change_wager(self, responder: Responder, action: Owned) -> Answer:
        return await self.game.start(self.app, responder.caller)
