"""The daily limits of a pair of players. Stored by a hash, so that a deletion resets neither."""

import hmac

from core.days import DAY
from core.modes.duel.schema import Pair
from core.players.tombstones import hashing_key
from core.runtime.use_cases import write
from core.storage.timers import cancel_timer, set_timer
from core.storage.transactions import Writer

RATED_A_DAY = 3
EXPIRY = "duel.pair"


def take_ping(tx: Writer, one: int, other: int) -> bool:
    """Whether a challenge between these two may ping. If so, no other may for a day."""
    pair = _pair_of(tx, one, other)
    may_ping = pair.quiet_until <= tx.now
    if may_ping:
        pair.quiet_until = tx.now + DAY
        _keep(tx, pair)
    return may_ping


def count_duel(tx: Writer, one: int, other: int) -> bool:
    """Count a duel that these two are starting. True if it is rated."""
    pair = _pair_of(tx, one, other)
    if pair.day < tx.today:
        pair.day, pair.duels = tx.today, 0
    pair.duels += 1
    _keep(tx, pair)
    return pair.duels <= RATED_A_DAY


@write
def expire(tx: Writer, pair_id: int) -> None:
    pair = _locked(tx, pair_id)
    if pair and _expires_at(pair) > tx.now:
        _keep(tx, pair)
    else:
        tx.delete(Pair(pair_id))
        cancel_timer(tx, EXPIRY, pair_id)


def _pair_of(tx: Writer, one: int, other: int) -> Pair:
    ids = f"{min(one, other)}+{max(one, other)}".encode()
    pair_id = int.from_bytes(hmac.digest(hashing_key(tx).encode(), ids, "sha256")[:8]) >> 1
    pair = _locked(tx, pair_id)
    if not pair:
        tx.add(pair := Pair(pair_id))  # If another process has just added it, this is run again.
    return pair


def _locked(tx: Writer, pair_id: int) -> Pair | None:
    tx.flush()  # It may have been added in this transaction.
    return tx.get(Pair, pair_id, lock=True)


def _expires_at(pair: Pair) -> int:
    return max(pair.quiet_until, (pair.day + 1) * DAY)


def _keep(tx: Writer, pair: Pair) -> None:
    set_timer(tx, EXPIRY, pair.id, _expires_at(pair))
