"""Leases on work that needs Discord, so that two processes never do it at once.

A lease is the work's own timer, moved ahead. If the process dies, the timer brings the work back.
"""

import sqlalchemy as sa

from core.card_room.schema import Announcement
from core.days import DAY
from core.modes.daily.leaderboards import WEEK, WEEKLY
from core.modes.daily.mode import GRACE, closes_at
from core.runtime.timers import cancel_timer, set_timer
from core.servers.schema import Server
from core.storage.schema import timers
from core.storage.transactions import Reader, Writer

LEASE = 20  # seconds


def take_lease(tx: Writer, name: str, guild_id: int) -> Server | None:
    """Lock and return the server. None if it is gone, or another process holds the lease."""
    server = tx.get(Server, guild_id, lock=True)
    due_at = tx.query(sa.select(timers.c.due_at).filter_by(name=name, subject=guild_id)).scalar()
    if due_at is None or due_at > tx.now:
        return None
    if server:
        set_timer(tx, name, guild_id, tx.now + LEASE)
    else:
        cancel_timer(tx, name, guild_id)
    return server


def latest(tx: Reader, name: str, guild_id: int) -> Announcement:
    return tx.get(Announcement, guild_id, name) or tx.default(Announcement(guild_id, name, -1))


def closed_day(tx: Reader) -> int:
    """The last day whose deal has closed."""
    return (tx.now - GRACE) // DAY - 1


def closed_week(tx: Reader) -> int:
    """The Monday of the last week whose deals have all closed."""
    return WEEKLY.period_of(closed_day(tx) + 1) - WEEK


def next_close(tx: Reader) -> int:
    return closes_at(closed_day(tx) + 1)
