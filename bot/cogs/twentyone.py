"""/21, /bankroll and /rebuy."""

import asyncio

from discord import app_commands

from bot.cogs.call import DEFER_AFTER, Call
from bot.cogs.desk import Answer, DeskCog, Interaction, on_press
from bot.screens import actions, money, wagers
from bot.screens import twentyone as screens
from bot.screens.screen import Screen
from core.errors import Refusal, Unavailable
from core.money import BadWager, dollars
from core.runtime.app import App, Caller
from core.services import accounts, bank, coaching, twentyone
from core.twentyone import Move


async def resume(app: App, caller: Caller) -> Screen:
    """The open round, or else the wager buttons."""
    found = await twentyone.resume(app, caller)
    if isinstance(found, twentyone.Round):
        return screens.round_screen(found)
    return wagers.solo_picker(found)


class TwentyOne(DeskCog):
    @app_commands.command(name="21")
    @app_commands.describe(wager="An amount such as 5 or 2.50, or half, or all")
    async def twentyone_command(self, interaction: Interaction, wager: str | None = None) -> None:
        """Play the Game of 21, or go back to your open round"""
        if wager is None:
            await self.answer(interaction, lambda call: resume(self.app, call.caller))
        else:
            await self.answer(interaction, lambda call: self._deal(call.caller, wager))

    @twentyone_command.autocomplete("wager")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        caller = Call(interaction).caller
        try:
            with self.desk.backlog.admit(caller.id):
                # Suggestions cannot be deferred, so none is better than late ones.
                funds = await asyncio.wait_for(bank.funds(self.app, caller), DEFER_AFTER)
        except (Refusal, Unavailable, TimeoutError):
            return []
        choices = wagers.suggestions(funds, typed)
        return [app_commands.Choice(name=name, value=value) for name, value in choices]

    @app_commands.command()
    async def bankroll(self, interaction: Interaction) -> None:
        """See your bankroll and its latest changes"""
        await self.answer(interaction, self._bankroll)

    @app_commands.command()
    async def rebuy(self, interaction: Interaction) -> None:
        """Broke? Start again with $20.00"""
        await self.answer(interaction, self._rebuy)

    @on_press
    async def deal(self, call: Call, action: actions.Deal) -> Answer:
        return await self._deal(call.caller, dollars(action.cents), action.after)

    @on_press
    async def ask_wager(self, call: Call, action: actions.AskWager) -> Answer:
        return wagers.prompt("Game of 21", actions.TypedWager(action.owner, action.after))

    @on_press
    async def typed_wager(self, call: Call, action: actions.TypedWager) -> Answer:
        return await self._deal(call.caller, call.typed, action.after)

    @on_press
    async def change_wager(self, call: Call, action: actions.ChangeWager) -> Answer:
        return await resume(self.app, call.caller)

    @on_press
    async def move(self, call: Call, action: actions.Hit | actions.Hold) -> Answer:
        move = Move.HIT if isinstance(action, actions.Hit) else Move.HOLD
        shown = await twentyone.play(self.app, call.caller, action.game, action.ply, move)
        return screens.round_screen(shown)

    @on_press
    async def hint(self, call: Call, action: actions.RoundHint) -> Answer:
        shown, odds = await coaching.round_hint(self.app, call.caller, action.game, action.ply)
        return screens.hint(shown, odds) if odds else screens.round_screen(shown)

    @on_press
    async def rebuy_pressed(self, call: Call, action: actions.Rebuy) -> Answer:
        return await self._rebuy(call)

    async def _deal(self, caller: Caller, wager: str, after: int | None = None) -> Screen:
        try:
            return screens.round_screen(await twentyone.deal(self.app, caller, wager, after))
        except BadWager as why:
            return wagers.solo_picker(
                await bank.funds(self.app, caller), wagers.refused(why)
            ).aside()

    async def _bankroll(self, call: Call) -> Screen:
        await accounts.notice_name(self.app, call.caller)
        return money.bankroll(await bank.statement(self.app, call.caller))

    async def _rebuy(self, call: Call) -> Screen:
        funds = await bank.rebuy(self.app, call.caller)
        return wagers.solo_picker(funds, wagers.rebought(funds))
