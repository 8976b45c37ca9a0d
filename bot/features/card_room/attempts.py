"""Running a server's post or prize in a task of its own, one attempt at a time.

A rate limit can make a request wait for minutes, and cancelling it could leave discord.py stuck in
a global one. So an attempt has no time limit, and keeps its lease for as long as it runs.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Generic, TypeVar

from bot.framework.responder import DELIVERY_ERRORS
from core.card_room import leases
from core.errors import Unavailable
from core.runtime.app import App

log = logging.getLogger(__name__)

Work = TypeVar("Work")

RENEW_EVERY = leases.LEASE / 4
HEAD_START = 1  # seconds before the next server's turn, so that they do not all ask at once


class Attempts(Generic[Work]):
    """`claim` takes the lease. `carry_out` ends it, unless it raises."""

    def __init__(
        self,
        name: str,
        claim: Callable[[App, int], Awaitable[Work | None]],
        carry_out: Callable[[Work], Awaitable[None]],
    ) -> None:
        self.name, self._claim, self._carry_out = name, claim, carry_out
        self._running: dict[int, asyncio.Task[None]] = {}

    async def on_timer(self, app: App, guild_id: int) -> None:
        if guild_id in self._running:  # Its lease may have run out, if the database was down.
            await leases.renew(app, self.name, guild_id)
        elif work := await self._claim(app, guild_id):
            self._running[guild_id] = task = asyncio.create_task(self._run(app, guild_id, work))
            await asyncio.wait([task], timeout=HEAD_START)

    async def stop(self) -> None:
        """Cancel every attempt. That is only safe when the bot is shutting down."""
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, app: App, guild_id: int, work: Work) -> None:
        renewing = asyncio.create_task(self._keep_lease(app, guild_id))
        try:
            with suppress(Unavailable):  # The lease then runs out by itself.
                await self._attempt(app, guild_id, work)
        finally:
            renewing.cancel()
            del self._running[guild_id]

    async def _attempt(self, app: App, guild_id: int, work: Work) -> None:
        try:
            await self._carry_out(work)
        except (*DELIVERY_ERRORS, Unavailable) as error:
            log.warning("The timer %s for %d is held up: %r", self.name, guild_id, error)
            await leases.release(app, self.name, guild_id)
        except Exception:
            log.exception("The timer %s for %d failed, and is set aside", self.name, guild_id)
            await leases.set_aside(app, self.name, guild_id)

    async def _keep_lease(self, app: App, guild_id: int) -> None:
        while True:
            await asyncio.sleep(RENEW_EVERY)
            with suppress(Unavailable):
                await leases.renew(app, self.name, guild_id)
