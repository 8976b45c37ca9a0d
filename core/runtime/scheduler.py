"""Running background jobs when they are due, and leaving the database alone in between."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from itertools import count
from math import inf
from typing import Any, TypeAlias

from core.errors import SetupError, Unavailable
from core.runtime import timers
from core.runtime.app import App

log = logging.getLogger(__name__)

# Does what is due, and returns when it is next needed, if it knows.
Job: TypeAlias = Callable[[], Awaitable[float | None]]

AT_ONCE = -inf
TICK = 1  # seconds between checks of the clock, which need no query
TICKS_BETWEEN_LOOKS = 600  # how often every job runs, to pick up what another process left undone


class Scheduler:
    """Each job runs in a task of its own, so a slow or failing one holds up no other.

    The timers of one name are one job.
    """

    def __init__(self, app: App, handlers: Mapping[str, timers.Handler]) -> None:
        self._app = app
        self._jobs: dict[str, Job] = {}
        self._listeners: defaultdict[str, list[Callable[[Any], None]]] = defaultdict(list)
        self._running: dict[str, asyncio.Task[None]] = {}
        self._ticks = count()
        self._started_at: dict[str, float] = {}
        self.last_tick = -inf  # by time.monotonic
        self.failing: dict[str, str] = {}  # the jobs whose last run failed, and why
        for name, handler in handlers.items():
            self.add_timer(name, handler)

    def add_job(self, name: str, job: Job) -> None:
        """A transaction asks for it with `wake(name, at)`."""
        if name in self._jobs:
            raise SetupError(f"There are two timers or jobs called {name!r}.")
        self._jobs[name] = job

    def add_timer(self, name: str, handler: timers.Handler) -> None:
        self.add_job(name, partial(self._fire, name, handler))

    def replace_timer(self, name: str, handler: timers.Handler) -> None:
        del self._jobs[name]
        self.add_timer(name, handler)

    def listen(self, name: str, listener: Callable[[Any], None]) -> None:
        """Pass on whatever the handler of these timers returns."""
        self._listeners[name].append(listener)

    def wake(self, name: str) -> None:
        """Run a job now or, if it is running, again as soon as it ends."""
        self._app.database.set_alarm(name, AT_ONCE)
        self._start_due(everything=False)

    def tick(self) -> None:
        """Start what is due. Counting ticks keeps the full runs going if the clock is set back."""
        self.last_tick = time.monotonic()
        self._start_due(everything=next(self._ticks) % TICKS_BETWEEN_LOOKS == 0)

    async def tick_forever(self) -> None:
        while True:
            self.tick()
            await asyncio.sleep(TICK)

    def longest_run(self) -> float:
        """For how many seconds the oldest job under way has been running."""
        now = time.monotonic()
        return max((now - self._started_at[name] for name in self._running), default=0)

    async def stop(self) -> None:
        """Cancel the jobs under way, and start no more."""
        self._jobs.clear()
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _start_due(self, *, everything: bool) -> None:
        alarms, now = self._app.database.alarms, self._app.database.clock()
        for name in self._jobs.keys() - self._running.keys():
            if everything or name in self.failing or alarms.get(name, inf) <= now:
                alarms.pop(name, None)
                self._started_at[name] = time.monotonic()
                self._running[name] = asyncio.create_task(self._run_job(name))

    async def _run_job(self, name: str) -> None:
        try:
            if (needed_at := await self._jobs[name]()) is not None:
                self._app.database.set_alarm(name, needed_at)
            self.failing.pop(name, None)
        except Exception as error:
            if name not in self.failing:
                self._log_failure(name, error)
            self.failing[name] = str(error)
        finally:
            del self._running[name]
        if self._app.database.alarms.get(name) == AT_ONCE:
            self._start_due(everything=False)

    def _log_failure(self, name: str, error: Exception) -> None:
        if not isinstance(error, Unavailable):
            log.error("The job %s is held up: %s", name, error, exc_info=error)
        elif str(error) not in self.failing.values():  # Log an outage once, not for each job.
            log.warning("The job %s is held up: %s", name, error)

    async def _fire(self, name: str, handler: timers.Handler) -> float | None:
        async for result in timers.fire_due(self._app, name, handler):
            for listener in self._listeners[name]:
                listener(result)
        return await timers.next_due(self._app, name)
