"""/table."""

import asyncio
import logging
from contextlib import suppress

from discord import app_commands

from bot.cogs.call import DELIVERY_ERRORS, Call
from bot.cogs.desk import Answer, Desk, DeskCog, Interaction, on_press
from bot.cogs.table_messages import TableMessages
from bot.screens import actions, wagers
from bot.screens import tables as screens
from core.errors import Refusal, Unavailable
from core.money import BadWager, dollars
from core.runtime.app import App
from core.services import bank, tables
from core.services.table_rounds import TableState
from core.twentyone import Move

log = logging.getLogger(__name__)

GLANCE = 0.3  # seconds to wait for the bankroll: a prompt cannot follow a deferral


def _place_for_table(interaction: Interaction) -> tuple[int, int]:
    """The server and channel. The bot must be able to edit the message when nobody presses."""
    guild_id, channel_id = interaction.guild_id, interaction.channel_id
    if not guild_id or not channel_id:
        raise Refusal("A table is for several players, so it needs a server. Here, try /21.")
    if not (interaction.is_guild_integration() or interaction.client.get_guild(guild_id)):
        raise Refusal(
            "A table needs the bot itself in this server, to keep the table's message up to date. "
            "Ask an admin to add it. Meanwhile, /21 works anywhere."
        )
    if not interaction.app_permissions.view_channel:
        raise Refusal("The bot cannot see this channel, so it could not keep a table up to date.")
    return guild_id, channel_id


class Tables(DeskCog):
    def __init__(self, desk: Desk, app: App, messages: TableMessages) -> None:
        super().__init__(desk, app)
        self.messages = messages

    @app_commands.command()
    async def table(self, interaction: Interaction) -> None:
        """Open a Game of 21 for up to seven players against one dealer"""
        await self.answer(interaction, self._host)

    @on_press
    async def ask_join(self, call: Call, action: actions.AskJoin) -> Answer:
        funds = None
        with suppress(TimeoutError, Unavailable):
            funds = await asyncio.wait_for(bank.funds(self.app, call.caller), GLANCE)
        return wagers.prompt("Join the table", actions.TypedJoin(action.game), funds)

    @on_press
    async def rebuy(self, call: Call, action: actions.TableRebuy) -> Answer:
        funds = await bank.rebuy(self.app, call.caller)
        return wagers.table_picker(funds, wagers.rebought(funds), action.game)

    @on_press
    async def join(self, call: Call, action: actions.TypedJoin | actions.Join) -> Answer:
        wager = dollars(action.cents) if isinstance(action, actions.Join) else call.typed
        try:
            state = await tables.join(self.app, call.caller, action.game, wager)
        except BadWager as why:
            funds = await bank.funds(self.app, call.caller)
            return wagers.table_picker(funds, wagers.refused(why), action.game).aside()
        pressed = call.interaction.message
        if pressed and not pressed.flags.ephemeral:
            await self._show(call, state)
        else:  # from the private wager buttons
            await call.reply(screens.seated())
            await self.messages.redraw(state)
        return None

    @on_press
    async def leave(self, call: Call, action: actions.Leave) -> None:
        await self._show(call, await tables.leave(self.app, call.caller, action.game))

    @on_press
    async def deal(self, call: Call, action: actions.DealTable) -> None:
        await self._show(call, await tables.deal(self.app, call.caller, action.game))

    @on_press
    async def move(self, call: Call, action: actions.TableHit | actions.TableHold) -> None:
        move = Move.HIT if isinstance(action, actions.TableHit) else Move.HOLD
        ply = next((each.ply for each in call.neighbours if isinstance(each, actions.DrawnAt)), 0)
        await self._show(call, await tables.play(self.app, call.caller, action.game, ply, move))

    @on_press
    async def play_again(self, call: Call, action: actions.NextRound) -> None:
        await self._show(call, await tables.play_again(self.app, call.caller, action.game))

    async def _host(self, call: Call) -> None:
        guild_id, channel_id = _place_for_table(call.interaction)
        state = await tables.host(self.app, call.caller, guild_id, channel_id)
        # A table moves to a new message only when its own is gone.
        if await self.messages.redraw(state):
            await call.reply(screens.already_seated(state))
            return
        if not await call.reply(screens.table(state)):
            return
        drawn, edit = state.table.version, call.interaction.edit_original_response
        try:
            message_id = call.message_id or (await call.interaction.original_response()).id
            state = await tables.show_in(self.app, state.table.game_id, channel_id, message_id)
        except (*DELIVERY_ERRORS, Unavailable) as error:
            log.warning("Table %d will be redrawn only by presses: %s", state.table.game_id, error)
        await self.messages.keep_fresh(state, edit, drawn)

    async def _show(self, call: Call, state: TableState) -> None:
        if await call.reply(screens.table(state)):
            edit = call.interaction.edit_original_response
            await self.messages.keep_fresh(state, edit, drawn=state.table.version)
        if call.message_id != state.table.message_id:  # an older copy, or a lost reply
            await self.messages.redraw(state)
