"""Keeping each table's message on its newest state."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto

import discord

from bot.features.tables import screens
from bot.framework import render
from bot.framework.cog import FeatureBot
from bot.framework.responder import DELIVERY_ERRORS
from core.errors import Unavailable
from core.modes import tables
from core.modes.tables import TableState
from core.modes.tables.mode import MODE

log = logging.getLogger(__name__)

JOB = "table.redraw"
TRIES = 10  # a second apart
REDRAW_WAIT = 10  # seconds for which a slow Discord may hold up the next redraws

Edit = Callable[..., Awaitable[object]]


class Drawn(Enum):
    NEWEST = auto()
    NOT_YET = auto()
    NOWHERE = auto()


class TableMessages:
    """A round never depends on its message: with none, it still settles by its deadlines."""

    def __init__(self, bot: FeatureBot) -> None:
        self.client = bot
        self.app = bot.app
        self._behind: dict[int, int] = {}  # the tries left for each table that needs redrawing

    async def start(self) -> None:
        """The last process may have stopped between a commit and its edit."""
        self._behind = dict.fromkeys(await tables.running(self.app), TRIES)
        self.client.scheduler.add_job(JOB, self._catch_up)
        self.client.scheduler.listen(MODE.deadline_timer, self._fall_behind)

    def _fall_behind(self, state: TableState) -> None:
        self._behind[state.table.game_id] = TRIES
        self.client.scheduler.wake(JOB)

    async def _catch_up(self) -> float | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(REDRAW_WAIT):
                await asyncio.gather(*map(self._retry, list(self._behind)))
        return 0 if self._behind else None

    async def redraw(self, state: TableState) -> bool:
        """Bring the table's own message up to date. False if it is gone."""
        return await self.keep_fresh(state, self._editor(state))

    async def keep_fresh(self, state: TableState, edit: Edit | None, drawn: int = -1) -> bool:
        """Edit now or, failing that, at the next tick. False if the message is gone."""
        outcome = await self._draw(state, edit, drawn)
        if outcome is Drawn.NOT_YET:
            self._fall_behind(state)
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
