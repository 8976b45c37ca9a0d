"""A second process for the coach's thinking, which in a thread would slow every press."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar, TypeVarTuple

from core.runtime.backlog import Backlog
from core.runtime.child import Child
from core.runtime.refusals import CoachBusy

T = TypeVar("T")
Args = TypeVarTuple("Args")

BACKLOG = 40
SHARE = 4


class Worker:
    def __init__(self) -> None:
        self.backlog = Backlog(BACKLOG, SHARE, CoachBusy)
        self._child = Child()
        # One thread does all the waiting, so a cancelled job never leaves its answer in the pipe.
        self._thread = ThreadPoolExecutor(1)
        self._slow_lane = asyncio.Lock()

    async def quick(self, work: Callable[[*Args], T], *args: *Args) -> T:
        job = partial(self._child.run, work, *args)
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    async def slow(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Slow jobs go in one at a time, so a hint waits for one review at most."""
        async with self._slow_lane:
            return await self.quick(work, *args)

    async def close(self) -> None:
        await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)
        self._child.stop()
