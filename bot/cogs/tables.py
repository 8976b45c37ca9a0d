"""/table, and keeping each table's message on its newest state."""

import logging
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.cogs import render
from bot.cogs.call import DELIVERY_ERRORS, Call
from bot.cogs.desk import Answer, DeskCog, Interaction, on_press
from bot.screens import actions, wagers
from bot.screens import tables as screens
from core.errors import Refusal, Unavailable
from core.money import BadWager, dollars
from core.services import bank, tables
from core.services.house import House
from core.services.table_rounds import TableState
from core.twentyone import Move

log = logging.getLogger(__name__)


async def redraw(client: discord.Client, house: House, state: TableState) -> None:
    """Bring a table's message up to date with the bot's own token, which never expires."""
    table = state.table
    if table.message_id:
        channel = client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)
        await _keep_fresh(house, state, channel.get_partial_message(table.message_id).edit)


async def _keep_fresh(
    house: House, state: TableState, edit: Callable[..., Awaitable[object]], drawn: int = -1
) -> None:
    """Edits can land out of order, so each is followed by a look at the database.

    Whoever's edit lands last then sees any newer version, even from another process.
    """
    try:
        while True:
            if state.table.version != drawn:
                await edit(**render.message(screens.table(state)))
                drawn = state.table.version
            state = await tables.look(house, state.table.game_id)
            if state.table.version == drawn:
                return
    except (*DELIVERY_ERRORS, Unavailable) as error:
        # The round does not depend on its message: it settles by its deadlines.
        log.warning("Table %d could not be redrawn: %s", state.table.game_id, error)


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
    @app_commands.command()
    async def table(self, interaction: Interaction) -> None:
        """Open a Game of 21 for up to seven players against one dealer"""
        await self.answer(interaction, self._host)

    @on_press
    async def ask_join(self, call: Call, action: actions.AskJoin) -> Answer:
        return wagers.prompt("Join the table", actions.TypedJoin(action.game))

    @on_press
    async def join(self, call: Call, action: actions.TypedJoin | actions.Join) -> Answer:
        wager = dollars(action.cents) if isinstance(action, actions.Join) else call.typed
        try:
            state = await tables.join(self.house, call.who, action.game, wager)
        except BadWager as why:
            return wagers.table_refused(await bank.funds(self.house, call.who), why, action.game)
        pressed = call.interaction.message
        if pressed and not pressed.flags.ephemeral:
            await self._show(call, state)
        else:  # from the private wager buttons
            await call.reply(screens.seated())
            await redraw(call.interaction.client, self.house, state)
        return None

    @on_press
    async def leave(self, call: Call, action: actions.Leave) -> None:
        await self._show(call, await tables.leave(self.house, call.who, action.game))

    @on_press
    async def deal(self, call: Call, action: actions.DealTable) -> None:
        await self._show(call, await tables.deal(self.house, call.who, action.game))

    @on_press
    async def move(self, call: Call, action: actions.TableHit | actions.TableHold) -> None:
        move = Move.HIT if isinstance(action, actions.TableHit) else Move.HOLD
        state = await tables.play(self.house, call.who, action.game, action.ply, move)
        await self._show(call, state)

    @on_press
    async def play_again(self, call: Call, action: actions.NextRound) -> None:
        await self._show(call, await tables.play_again(self.house, call.who, action.game))

    async def _host(self, call: Call) -> None:
        guild_id, channel_id = _place_for_table(call.interaction)
        state = await tables.host(self.house, call.who, guild_id, channel_id)
        if not await call.reply(screens.table(state)):
            return
        drawn, edit = state.table.version, call.interaction.edit_original_response
        try:
            message_id = call.message_id or (await call.interaction.original_response()).id
            state = await tables.show_in(self.house, state.table.game_id, channel_id, message_id)
        except (*DELIVERY_ERRORS, Unavailable) as error:
            log.warning("Table %d will be redrawn only by presses: %s", state.table.game_id, error)
        await _keep_fresh(self.house, state, edit, drawn)

    async def _show(self, call: Call, state: TableState) -> None:
        if await call.reply(screens.table(state)):
            edit = call.interaction.edit_original_response
            await _keep_fresh(self.house, state, edit, drawn=state.table.version)
        if call.message_id != state.table.message_id:  # an older copy, or a lost reply
            await redraw(call.interaction.client, self.house, state)
