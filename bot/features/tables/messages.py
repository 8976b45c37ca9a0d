"""Keeping each table's message on its newest state."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto

import discord

from bot.features.tables import screens
from bot.framework import render
from bot.framework.responder import DELIVERY_ERRORS
from core.errors import Unavailable
from core.runtime.app import App
from core.services import clockwork, tables
from core.services.table_rounds import TableState

log = logging.getLogger(__name__)

TRIES = 10  # a second apart
REDRAW_WAIT = 10  # seconds for which a slow Discord may hold up the next deadlines

Edit = Callable[..., Awaitable[object]]


class Drawn(Enum):
    NEWEST = auto()
    NOT_YET = auto()
    NOWHERE = auto()


class TableMessages:
    """A round never depends on its message: with none, it still settles by its deadlines."""

    def __init__(self, client: discord.Client, app: App) -> None:
        self.client = client
        self.app = app
        self._behind: dict[int, int] = {}  # the tries left for each table that needs redrawing

    async def start(self) -> None:
        """The last process may have stopped between a commit and its edit."""
        self._behind = dict.fromkeys(await clockwork.running_tables(self.app), TRIES)

    async def pass_time(self) -> None:
        """Act on the deadlines, and redraw the tables that are behind."""
        for state in await clockwork.pass_time(self.app):
            self._behind[state.table.game_id] = TRIES
        with suppress(TimeoutError):
            async with asyncio.timeout(REDRAW_WAIT):
                await asyncio.gather(*map(self._retry, list(self._behind)))

    async def redraw(self, state: TableState) -> bool:
        """Bring the table's own message up to date. False if it is gone."""
        return await self.keep_fresh(state, self._editor(state))

    async def keep_fresh(self, state: TableState, edit: Edit | None, drawn: int = -1) -> bool:
        """Edit now or, failing that, at the next tick. False if the message is gone."""
        outcome = await self._draw(state, edit, drawn)
        if outcome is Drawn.NOT_YET:
            self._behind[state.table.game_id] = TRIES
        return outcome is not Drawn.NOWHERE

    async def _retry(self, game_id: int) -> None:
        tries = self._behind.pop(game_id) - 1
        outcome = Drawn.NOT_YET
        try:
            state = await tables.look(self.app, game_id)
            outcome = await self._draw(state, self._editor(state))
        finally:
            if outcome is Drawn.NOT_YET and tries:
                self._behind.setdefault(game_id, tries)

    def _editor(self, state: TableState) -> Edit | None:
        """Edits with the bot's own token, which never expires."""
        table = state.table
        channel = self.client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)
        return channel.get_partial_message(table.message_id).edit if table.message_id else None

    async def _draw(self, state: TableState, edit: Edit | None, drawn: int = -1) -> Drawn:
        """Edits can land out of order, so each is followed by a look at the database.

        Whoever's edit lands last then sees any newer version, even one from another process.
        """
        if not edit:
            return Drawn.NOWHERE
        try:
            while True:
                if state.table.version != drawn:
                    await edit(**render.message(screens.table(state)))
                    drawn = state.table.version
                state = await tables.look(self.app, state.table.game_id)
                if state.table.version == drawn:
                    return Drawn.NEWEST
        except (*DELIVERY_ERRORS, Unavailable) as error:
            log.warning("Table %d could not be redrawn: %s", state.table.game_id, error)
            is_gone = isinstance(error, discord.NotFound | discord.Forbidden)
            return Drawn.NOWHERE if is_gone else Drawn.NOT_YET
