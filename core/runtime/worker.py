"""Other processes for the coach's thinking, which in a thread would slow every press.

A job is a function that can be imported and is safe to run twice. Keep it in the pure rules, or
the worker has to load discord.py or SQLAlchemy before it can answer.
"""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from pebble import ProcessExpired, ProcessPool

from core.runtime import child
from core.runtime.backlog import Backlog, CoachBusy

T = TypeVar("T")
Args = TypeVarTuple("Args")

BACKLOG = 40
BACKLOG_PER_USER = 4
TIME_LIMIT = 7.0  # seconds for one job, from when its process takes it up
START_LIMIT = 30.0  # seconds more, for a process that has to start first

log = logging.getLogger(__name__)


class Worker:
    """One process for quick jobs and one for slow jobs, each started at its first use.

    A job that runs out of time raises CoachBusy, and its process is replaced.
    """

    def __init__(self, time_limit: float = TIME_LIMIT) -> None:
        self.backlog = Backlog(BACKLOG, BACKLOG_PER_USER, CoachBusy)
        self.time_limit = time_limit
        self._quick, self._slow = _Process(), _Process()
        self._jobs: set[asyncio.Task[Any]] = set()

    async def quick(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """For a hint, which never waits behind a slow job."""
        return await self._run(self._quick, partial(work, *args))

    async def slow(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """For a review, a chart or grading."""
        return await self._run(self._slow, partial(work, *args))

    async def close(self) -> None:
        """Cancel every job, even one under way, and end the processes."""
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(self._quick.close(), self._slow.close())

    async def _run(self, process: "_Process", job: Callable[[], T]) -> T:
        task = asyncio.create_task(process.run(job, self.time_limit))
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        return await task


class _Process:
    """A pool of one process. Jobs queue here, where a cancelled one is simply dropped."""

    def __init__(self) -> None:
        self._pool: ProcessPool | None = None
        self._queue = asyncio.Lock()
        self._running: asyncio.Task[Any] | None = None

    async def run(self, job: Callable[[], T], time_limit: float) -> T:
        """A job that has begun runs on if its caller gives up: Pebble would kill the process."""
        await self._queue.acquire()
        self._running = running = asyncio.create_task(self._attempt_twice(job, time_limit))
        running.add_done_callback(self._let_next_in)
        return await asyncio.shield(running)

    async def close(self) -> None:
        if self._running:
            self._running.cancel()
        await self._stop()

    def _let_next_in(self, finished: asyncio.Task[Any]) -> None:
        self._running = None
        self._queue.release()
        if not finished.cancelled():
            finished.exception()  # Otherwise asyncio logs it, if the caller has given up.

    async def _stop(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()
            await asyncio.to_thread(pool.join)

    async def _attempt_twice(self, job: Callable[[], T], time_limit: float) -> T:
        try:
            return await self._attempt(job, time_limit)
        except (BrokenProcessPool, ProcessExpired):
            await self._stop()  # It may have died of something other than this job.
            return await self._attempt(job, time_limit)

    async def _attempt(self, job: Callable[[], T], time_limit: float) -> T:
        # The pool times a job once it is taken up, which a frozen process never does.
        patience = time_limit
        if not (self._pool and self._pool.active):
            await self._stop()
            # Forking a process that has threads is unsafe, and Windows cannot fork at all.
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, initializer=child.set_up, context=spawn)
            patience += START_LIMIT
        answer = asyncio.wrap_future(self._pool.schedule(job, timeout=time_limit))
        try:
            return await asyncio.wait_for(answer, patience)
        except TimeoutError:
            log.warning("A worker process gave no answer in %g s, and is replaced.", patience)
            await self._stop()
            raise CoachBusy from None
