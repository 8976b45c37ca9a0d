"""/solitaire and /daily."""

from discord import app_commands

from bot.cogs.call import Call
from bot.cogs.desk import Answer, DeskCog, Interaction, on_press
from bot.screens import actions
from bot.screens import solitaire as screens
from bot.screens.screen import Screen
from core.runtime.app import App, Caller
from core.services import coaching, daily, solitaire


async def deal(app: App, caller: Caller, after: int | None = None) -> Screen:
    return screens.board(await solitaire.deal(app, caller, after))


async def deal_daily(app: App, caller: Caller) -> Screen:
    today = await daily.start(app, caller)
    return screens.board(today.layout, today.unfinished)


class Solitaire(DeskCog):
    @app_commands.command(name="solitaire")
    async def solitaire_command(self, interaction: Interaction) -> None:
        """Play Blackjack Solitaire, or go back to your open game"""
        await self.answer(interaction, lambda call: deal(self.app, call.caller))

    @app_commands.command(name="daily")
    async def daily_command(self, interaction: Interaction) -> None:
        """Play today's Solitaire deal: the same cards for everyone, one attempt each"""
        await self.answer(
            interaction, lambda call: deal_daily(self.app, call.caller), is_private=True
        )

    @on_press
    async def play_again(self, call: Call, action: actions.DealSolitaire) -> Answer:
        return await deal(self.app, call.caller, action.after)

    @on_press
    async def place(self, call: Call, action: actions.Place) -> Answer:
        shown = await solitaire.place(self.app, call.caller, action.game, action.ply, action.slot)
        return screens.board(shown)

    @on_press
    async def hint(self, call: Call, action: actions.SolitaireHint) -> Answer:
        shown, advice = await coaching.solitaire_hint(
            self.app, call.caller, action.game, action.ply
        )
        return screens.hint(shown, advice) if advice else screens.board(shown)

    @on_press
    async def ask_give_up(self, call: Call, action: actions.AskGiveUp) -> Answer:
        shown = await solitaire.look(self.app, call.caller, action.game, action.ply)
        return screens.board(shown) if shown.note else screens.confirm_give_up(shown)

    @on_press
    async def give_up(self, call: Call, action: actions.GiveUp) -> Answer:
        return screens.board(
            await solitaire.give_up(self.app, call.caller, action.game, action.ply)
        )

    @on_press
    async def show(self, call: Call, action: actions.ShowBoard) -> Answer:
        return screens.board(await solitaire.look(self.app, call.caller, action.game))

    @on_press
    async def share(self, call: Call, action: actions.Share) -> Answer:
        result = await daily.result(self.app, call.caller, action.game)
        return screens.shared(call.caller.nick or call.caller.name, result)
