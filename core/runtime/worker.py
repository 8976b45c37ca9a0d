"""Other processes for the coach's thinking, which in a thread would slow every press.

A job is a function that can be imported and is safe to run twice. Its module must not import
discord.py or SQLAlchemy, each of which would cost a worker tens of megabytes.
"""

import asyncio
import logging
import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from anyio import BrokenWorkerProcess, move_on_after, to_process
from anyio.from_thread import BlockingPortal, start_blocking_portal

from core.runtime import child
from core.runtime.backlog import Backlog
from core.runtime.refusals import CoachBusy

T = TypeVar("T")
Args = TypeVarTuple("Args")

BACKLOG = 40
BACKLOG_PER_USER = 4
# Seconds for one job, from when its turn comes. Docker allows a bot 10 to stop.
TIME_LIMIT = 7.0

log = logging.getLogger(__name__)


class Worker:
    """One process for quick jobs and one for slow jobs, each started at its first use.

    A job that runs out of time raises CoachBusy, and its process is replaced.
    """

    def __init__(self, time_limit: float = TIME_LIMIT) -> None:
        self.backlog = Backlog(BACKLOG, BACKLOG_PER_USER, CoachBusy)
        self.time_limit = time_limit
        self._quick, self._slow = _Lane(), _Lane()

    async def quick(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """For a hint, which never waits behind a slow job."""
        return await self._quick.run(partial(work, *args), self.time_limit)

    async def slow(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """For a review, a chart or grading."""
        return await self._slow.run(partial(work, *args), self.time_limit)

    async def close(self) -> None:
        """Cancel every job, even one under way, and end the processes."""
        await asyncio.gather(*(asyncio.to_thread(lane.close) for lane in (self._quick, self._slow)))


class _Lane:
    """Runs jobs one at a time, in a process of its own.

    anyio keeps one pool of processes for each event loop, until that loop ends. So a lane has
    its own loop, in a thread, reached through a portal.
    """

    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1)
        self._portal: BlockingPortal | None = None
        self._cleanup = ExitStack()

    async def run(self, job: Callable[[], T], time_limit: float) -> T:
        self._portal = self._portal or self._cleanup.enter_context(start_blocking_portal())
        call = partial(self._portal.call, _run_in_time, job, time_limit)
        result: T = await asyncio.get_running_loop().run_in_executor(self._queue, call)
        return result

    def close(self) -> None:
        self._queue.shutdown(wait=False, cancel_futures=True)
        if portal := self._portal:
            self._portal = None
            portal.call(partial(portal.stop, cancel_remaining=True))
        self._cleanup.close()


async def _run_in_time(job: Callable[[], object], time_limit: float) -> Any:
    attempt = partial(to_process.run_sync, child.run, pickle.dumps(job), cancellable=True)
    with move_on_after(time_limit):  # anyio kills the process of a job that is cancelled.
        try:
            return await attempt()
        except BrokenWorkerProcess:
            return await attempt()  # It may have died of something other than this job.
    log.warning("A worker process gave no answer in %g s, and will be replaced.", time_limit)
    raise CoachBusy
