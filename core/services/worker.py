"""A second process for the coach's thinking, which in a thread would slow every press."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

from core.services.backlog import Backlog

T = TypeVar("T")
Args = TypeVarTuple("Args")

BACKLOG = 40
SHARE = 4


def _start_process() -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up)


def _set_up() -> None:
    # Ctrl-C reaches the whole process group, and it is for the bot to say when this one stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class Worker:
    """Started at first use, and again if it dies."""

    def __init__(self, start: Callable[[], Executor] = _start_process) -> None:
        self.backlog = Backlog(BACKLOG, SHARE, "The coach is busy. Ask again in a few seconds.")
        self._start = start
        self._executor: Executor | None = None
        self._slow_lane = asyncio.Lock()

    async def quick(self, work: Callable[[*Args], T], *args: *Args) -> T:
        try:
            return await self._submit(work, *args)
        except BrokenExecutor:
            return await self._submit(work, *args)

    async def slow(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Slow jobs go in one at a time, so a hint waits for one review at most."""
        async with self._slow_lane:
            return await self.quick(work, *args)

    async def close(self) -> None:
        if executor := self._executor:
            self._executor = None
            await asyncio.to_thread(executor.shutdown, cancel_futures=True)

    async def _submit(self, work: Callable[[*Args], T], *args: *Args) -> T:
        executor = self._executor = self._executor or self._start()
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, work, *args)
        except BrokenExecutor:
            if self._executor is executor:
                self._executor = None
            raise
