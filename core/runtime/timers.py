"""Work for later, stored as rows so that a restart loses none and any process can do it."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import sqlalchemy as sa

from core.errors import Unavailable
from core.runtime.app import App, read, write
from core.storage.rows import Row
from core.storage.schema import timers
from core.storage.transactions import BatchWriter, Reader, Writer

log = logging.getLogger(__name__)

# Takes the timer's subject. It must move or cancel its timer, or it is called again. Two processes
# can both call it, so it checks under a lock that there is still something to do.
Handler: TypeAlias = Callable[[App, int], Awaitable[Any]]

BATCH = 200
RETRY_AFTER = 600  # seconds


@dataclass
class Timer(Row):
    table = timers

    name: str  # picks the handler
    subject: int  # is passed to the handler: a game's id, a server's id, a day
    due_at: int = 0
    failures: int = 0


def set_timer(tx: BatchWriter, name: str, subject: int, due_at: int) -> None:
    """Start a timer, or move the one with this name and subject."""
    tx.put(Timer(name, subject, due_at))
    tx.wake(name, due_at)


def cancel_timer(tx: BatchWriter, name: str, subject: int) -> None:
    tx.delete(Timer(name, subject))


async def fire_due(app: App, name: str, handler: Handler) -> AsyncIterator[Any]:
    """Run the due timers of one name, each on its own, and yield what the handler returns."""
    for timer in await _due_timers(app, name):
        try:
            result = await handler(app, timer.subject)
        except Unavailable:
            raise
        except Exception:
            if not timer.failures:
                log.exception("The timer %s for %d failed, and is set aside", name, timer.subject)
            await _postpone(app, timer)
        else:
            if result is not None:
                yield result


@read
def next_due(tx: Reader, name: str) -> int | None:
    due_at: int | None = tx.query(
        sa.select(sa.func.min(timers.c.due_at)).where(timers.c.name == name)
    ).scalar()
    return due_at


@read
def _due_timers(tx: Reader, name: str) -> list[Timer]:
    due = sa.select(timers).where(timers.c.name == name, timers.c.due_at <= tx.now)
    return tx.load(Timer, due.order_by(timers.c.due_at).limit(BATCH))


@write
def _postpone(tx: Writer, timer: Timer) -> None:
    """Retry a failed timer now and then, without logging again, in case the fault is fixed."""
    if stored := tx.get(Timer, timer.name, timer.subject):
        stored.due_at, stored.failures = tx.now + RETRY_AFTER, timer.failures + 1
