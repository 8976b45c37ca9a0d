"""The transaction runner. Every use case goes through `read` or `write`."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

import sqlalchemy as sa

from core.errors import Refusal, Unavailable
from core.house_rules import HouseRules
from core.storage.engine import (
    TIMEOUT,
    cause_of,
    create_engine,
    is_clash,
    is_locked_row,
    is_outage,
    sqlite_file,
)
from core.storage.tx import Tx

T = TypeVar("T")

BATCH_LIMIT = 200
TRIES = 3
LONG_READS = 2  # at once, which leaves connections and processor time for play
TURN_LOCK = 0x2100  # PostgreSQL's advisory lock for migrating and for syncing commands


@dataclass(eq=False)
class _Job:
    work: Callable[[Tx], Any]
    player: int | None
    done: asyncio.Future[Any]

    def finish(self, result: object) -> None:
        if self.done.done():  # The caller was cancelled; the work stands.
            return
        if isinstance(result, Exception):
            self.done.set_exception(result)
        else:
            self.done.set_result(result)


class Database:
    """Writers wait in one queue. Those that touch a single player share a commit.

    `time_limit` is the most seconds that a PostgreSQL transaction may take. Without one, a
    connection that dies silently is waited on for ever.
    """

    def __init__(
        self,
        url: sa.URL,
        rules: HouseRules,
        clock: Callable[[], float] = time.time,
        patience: float = TIMEOUT,
        time_limit: float | None = None,
    ) -> None:
        self.url = url
        self.rules = rules
        self.clock = clock
        self.reader = create_engine(url, writes=False, timeout=patience)
        self.writer = create_engine(url, writes=True, timeout=patience)
        self._time_limit = None if sqlite_file(url) else time_limit
        self._long_reads = asyncio.Semaphore(LONG_READS)
        self._waiting: list[_Job] = []
        self._draining: asyncio.Task[None] | None = None

    async def read(self, work: Callable[[Tx], T], *, is_long: bool = False) -> T:
        """Run `work` on one snapshot."""
        turn = self._long_reads if is_long else nullcontext()
        try:
            async with asyncio.timeout(self._time_limit), turn, self.reader.connect() as connection:
                return await connection.run_sync(lambda sync: work(self._tx(sync, writes=False)))
        except Exception as error:
            if is_outage(error):
                raise Unavailable(repr(cause_of(error))) from error
            raise

    async def write(self, work: Callable[[Tx], T], *, player: int | None = None) -> T:
        """Run `work`, and return once it is committed. If it raises, it has changed nothing.

        `work` may be run more than once. Give `player` only if it touches that player's rows
        alone, and only through the transaction's queue.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(work, player, done))
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await done

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait until no other process on this PostgreSQL is migrating or in a turn of its own."""
        if sqlite_file(self.url):
            yield
            return
        async with self.reader.connect() as connection:
            await connection.run_sync(take_turn)
            yield

    async def close(self) -> None:
        """Finish the waiting writes, then disconnect."""
        if self._draining:
            await asyncio.wait([self._draining])
        await self.reader.dispose()
        await self.writer.dispose()

    def _tx(self, connection: sa.Connection, *, writes: bool) -> Tx:
        return Tx(connection, int(self.clock()), self.rules, writes=writes)

    async def _drain(self) -> None:
        while self._waiting:
            await self._run(self._take_batch())

    def _take_batch(self) -> list[_Job]:
        """The first job and, if it can share, the first job of each other player."""
        if self._waiting[0].player is None:
            return [self._waiting.pop(0)]
        batch: dict[int, _Job] = {}
        left = []
        for job in self._waiting:
            if job.player is None or job.player in batch or len(batch) == BATCH_LIMIT:
                left.append(job)
            else:
                batch[job.player] = job
        self._waiting = left
        return list(batch.values())

    async def _run(self, batch: list[_Job], tries: int = TRIES) -> None:
        committing = False
        try:
            async with asyncio.timeout(self._time_limit), self.writer.connect() as connection:
                results = await connection.run_sync(self._apply, batch)
                committing = True
                try:
                    await connection.commit()
                except Exception:
                    # SQLAlchemy would pool the connection as it is, perhaps still in the
                    # transaction and holding its locks.
                    await connection.invalidate()
                    raise
        except Exception as error:
            if committing or is_outage(error):
                self._give_up(batch, error, maybe_saved=committing)
            elif len(batch) > 1:  # One of them is at fault, and must not take the others with it.
                for job in batch:
                    await self._run([job])
            elif is_clash(error) and tries > 1:
                await self._run(batch, tries - 1)
            else:
                batch[0].finish(error)
        else:
            for job, result in zip(batch, results, strict=True):
                job.finish(result)

    def _give_up(self, batch: list[_Job], error: Exception, *, maybe_saved: bool) -> None:
        cause = repr(cause_of(error))
        for job in batch:
            job.finish(Unavailable(cause, maybe_saved=maybe_saved))
        # The queue fails too, or each batch in it would sit out the same timeout. But a row that
        # is locked says nothing about the others.
        if not is_locked_row(error):
            queued, self._waiting = self._waiting, []
            for job in queued:
                job.finish(Unavailable(cause))

    def _apply(self, connection: sa.Connection, batch: list[_Job]) -> list[object]:
        connection.begin()  # Before the clock is read: this may wait for the lock.
        tx = self._tx(connection, writes=True)
        tx.load_open_games(job.player for job in batch if job.player is not None)
        results: list[object] = []
        for job in batch:
            mark = tx.mark()
            try:
                results.append(job.work(tx))
            except Refusal as refusal:
                if job.player is None:
                    raise
                tx.discard(mark, job.player)
                results.append(refusal)
        tx.flush()
        return results


def take_turn(connection: sa.Connection) -> None:
    """Hold PostgreSQL's turn until this transaction ends, however long the wait."""
    connection.execute(sa.text("SET LOCAL lock_timeout = 0"))
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(TURN_LOCK)))
