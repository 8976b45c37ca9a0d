"""Other processes for the coach's thinking, which in a thread would slow every press.

A job is a function that can be imported and is safe to run twice. Keep it in the pure rules, or
the worker has to load discord.py or SQLAlchemy before it can answer.
"""

import asyncio
import logging
import multiprocessing
import time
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
TIME_LIMIT = 7.0  # seconds for one job
START_LIMIT = 120.0  # seconds for a process to start
STARTS_PER_JOB = 3  # On a slow machine, a job may take as long as this many starts.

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
        self._start_took = 0.0  # seconds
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
        pool = self._pool if self._pool and self._pool.active else await self._start()
        return await self._ask(pool, job, max(time_limit, STARTS_PER_JOB * self._start_took))

    async def _start(self) -> ProcessPool:
        await self._stop()
        began = time.monotonic()
        # Forking a process that has threads is unsafe, and Windows cannot fork at all.
        spawn = multiprocessing.get_context("spawn")
        self._pool = pool = ProcessPool(1, initializer=child.set_up, context=spawn)
        await self._ask(pool, child.load_coach, START_LIMIT)
        self._start_took = time.monotonic() - began
        return pool

    async def _ask(self, pool: ProcessPool, job: Callable[[], T], seconds: float) -> T:
        """Not timed by the pool, whose clock never starts if the process froze between jobs."""
        try:
            return await asyncio.wait_for(asyncio.wrap_future(pool.schedule(job)), seconds)
        except TimeoutError:
            log.warning("A worker process gave no answer in %.0f s, and is replaced.", seconds)
            await self._stop()
            raise CoachBusy from None
