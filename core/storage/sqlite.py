"""SQLite, with each whole transaction run in a thread.

An async driver changes threads four times for each statement, which doubles the time of a move.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa

T = TypeVar("T")


class SqliteEngine:
    def __init__(
        self, url: sa.URL, *, writes: bool, timeout: float, foreign_keys: bool, **pool: Any
    ) -> None:
        # The driver's own transactions start too late to protect a read that leads to a write.
        options = {"timeout": timeout, "isolation_level": None}
        options["cached_statements"] = 128 if writes else 32  # Each reader keeps its own.
        self.sync_engine = sa.create_engine(url, connect_args=options, **pool)
        self._new_threads = partial(ThreadPoolExecutor, pool["pool_size"])
        self._threads = self._new_threads()
        pragmas = (
            # The mode is kept in the file, which a reader must leave as it is: it may be a backup.
            "journal_mode=WAL" if writes else "query_only=ON",
            # In KiB. Every commit empties a reader's cache, so a large one would be wasted.
            f"cache_size=-{2000 if writes else 100}",
            "synchronous=FULL",
            "secure_delete=ON",
            f"foreign_keys={int(foreign_keys)}",
        )

        @sa.event.listens_for(self.sync_engine, "connect")
        def set_up(connection: Any, _record: object) -> None:
            for pragma in pragmas:
                connection.execute(f"PRAGMA {pragma}").close()

        @sa.event.listens_for(self.sync_engine, "begin")
        def begin(connection: sa.Connection) -> None:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

        @sa.event.listens_for(self.sync_engine, "before_cursor_execute")
        def stop_if_cancelled(connection: sa.Connection, *_: object) -> None:
            cancelled = connection.get_execution_options().get("cancelled")
            if cancelled and cancelled.is_set():
                raise asyncio.CancelledError

    async def run(self, work: Callable[[sa.Connection], T]) -> T:
        cancelled = threading.Event()

        def in_thread() -> Any:
            with suppress(asyncio.CancelledError), self.sync_engine.connect() as connection:
                return work(connection.execution_options(cancelled=cancelled))
            return None  # to a caller who has gone

        try:
            result: T = await asyncio.get_running_loop().run_in_executor(self._threads, in_thread)
        except asyncio.CancelledError:
            cancelled.set()  # A thread cannot be stopped, so it gives up at its next statement.
            raise
        return result

    def exclusive(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()  # Only one bot runs on a file.

    async def dispose(self) -> None:
        # Like any SQLAlchemy engine, it connects again if it is used after this.
        threads, self._threads = self._threads, self._new_threads()
        await asyncio.to_thread(threads.shutdown)
        self.sync_engine.dispose()
