"""Background work that repeats while the bot runs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord.ext import tasks

from core.errors import Unavailable

log = logging.getLogger(__name__)


class Loops:
    """Each piece of work has a loop of its own, so that a slow one delays no other."""

    def __init__(self) -> None:
        self._running: list[asyncio.Task[None]] = []

    def every_second(self, work: Callable[[], Awaitable[None]]) -> None:
        self._running.append(_every_second(work).start())

    async def stop(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


def _every_second(work: Callable[[], Awaitable[None]]) -> tasks.Loop[Callable[[], Any]]:
    """The loop survives errors, and logs only the first of a run of them."""
    is_failing = False

    @tasks.loop(seconds=1)
    async def loop() -> None:
        nonlocal is_failing
        # After a stall or a suspend, discord.py would run every second that was missed.
        if loop.next_iteration and loop.next_iteration < discord.utils.utcnow():
            return
        try:
            await work()
            is_failing = False
        except Exception as error:
            if not is_failing:
                is_outage = isinstance(error, Unavailable)
                level = logging.WARNING if is_outage else logging.ERROR
                log.log(level, "Timed work is held up: %s", error, exc_info=not is_outage)
            is_failing = True

    return loop
