"""Work for later, stored as rows so that a restart loses none and any process can do it."""

from dataclasses import dataclass

from core.storage.rows import Row
from core.storage.schema import timers
from core.storage.transactions import BatchWriter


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
