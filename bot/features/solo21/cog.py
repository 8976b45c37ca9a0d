"""/21 and its buttons."""

import asyncio

from discord import app_commands

from bot.features.bank import wagers
from bot.features.solo21 import actions, hints, screens
from bot.features.solo21.presenter import Solo21Presenter
from bot.framework.cog import FeatureCog
from bot.framework.responder import DEFER_AFTER, Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import Screen
from bot.framework.translation import N_, _
from core.economy import bank
from core.errors import Refusal, Unavailable
from core.modes import solo21
from core.money import BadWager, dollars
from core.runtime.app import Caller
from core.twentyone import Move


class Solo21(FeatureCog):
    @app_commands.command(
        name="21", description=N_("Play the Game of 21, or go back to your open round")
    )
    @app_commands.describe(wager=N_("An amount such as 5 or 2.50, or half, or all"))
    async def twentyone_command(self, interaction: Interaction, wager: str | None = None) -> None:
        if wager is None:
            await self.answer(
                interaction, lambda responder: Solo21Presenter().start(self.app, responder.caller)
            )
        else:
            await self.answer(interaction, lambda responder: self._deal(responder.caller, wager))

    @twentyone_command.autocomplete("wager")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        caller = Responder(interaction).caller
        try:
            with self.bot.router.backlog.admit(caller.id):
                # Suggestions cannot be deferred, so none is better than late ones.
                funds = await asyncio.wait_for(bank.funds(self.app, caller), DEFER_AFTER)
        except (Refusal, Unavailable, TimeoutError):
            return []
        choices = wagers.suggestions(funds, typed)
        return [app_commands.Choice(name=name, value=value) for name, value in choices]

    @on_press
    async def deal(self, responder: Responder, action: actions.Deal) -> Answer:
        return await self._deal(responder.caller, dollars(action.cents), action.after)

    @on_press
    async def ask_wager(self, responder: Responder, action: actions.AskWager) -> Answer:
        return wagers.prompt(_("Game of 21"), actions.TypedWager(action.owner, action.after))

    @on_press
    async def typed_wager(self, responder: Responder, action: actions.TypedWager) -> Answer:
        return await self._deal(responder.caller, responder.typed, action.after)

    @on_press
    async def change_wager(self, responder: Responder, action: actions.ChangeWager) -> Answer:
        return await Solo21Presenter().start(self.app, responder.caller)

    @on_press
    async def move(self, responder: Responder, action: actions.Hit | actions.Hold) -> Answer:
        move = Move.HIT if isinstance(action, actions.Hit) else Move.HOLD
        shown = await solo21.play(self.app, responder.caller, action.game, action.ply, move)
        return screens.round_screen(shown)

    @on_press
    async def hint(self, responder: Responder, action: actions.RoundHint) -> Answer:
        shown, odds = await solo21.hint(self.app, responder.caller, action.game, action.ply)
        return hints.hint(shown, odds) if odds else screens.round_screen(shown)

    async def _deal(self, caller: Caller, wager: str, after: int | None = None) -> Screen:
        try:
            return screens.round_screen(await solo21.deal(self.app, caller, wager, after))
        except BadWager as why:
            funds = await bank.funds(self.app, caller)
            return screens.wager_picker(funds, wagers.refused(why)).as_private_message()
