"""Clearing away deleted players' rows, and then their tombstones."""

from core.players.purging import PURGE, purge_some
from core.players.schema import tombstones
from core.players.tombstones import EXPIRY
from core.runtime.use_cases import write
from core.storage.timers import cancel_timer
from core.storage.transactions import Writer


@write
def _clear_tombstones(tx: Writer, expires_at: int) -> None:
    tx.execute(tombstones.delete().where(tombstones.c.expires_at <= expires_at))
    cancel_timer(tx, EXPIRY, expires_at)


TIMERS = {PURGE: purge_some, EXPIRY: _clear_tombstones}
