"""The players' ratings, and the daily limits of a pair of players.

Each duel is a rating period, and so is each week without one. A pair is stored under a hash, so
that deleting one's data resets no limit.
"""

import hmac
from collections.abc import Sequence

from core.days import DAY
from core.economy.tombstones import hashing_key
from core.glicko import DRAW, LOSS, WIN, Rating
from core.modes.duel.ranking import rank, stored_rating
from core.modes.duel.schema import Pair, PlayerRating, Result, Side
from core.runtime.app import write
from core.runtime.timers import cancel_timer, set_timer
from core.storage.transactions import Reader, Writer

IDLE_PERIOD = 7 * DAY
GLICKO_SCORES = {Result.WIN: WIN, Result.DRAW: DRAW, Result.LOSS: LOSS}

RATED_A_DAY = 3
PAIR_EXPIRY = "duel.pair"


def note_rating(tx: Reader, side: Side) -> None:
    """Copy the player's current rating to their side. A deleted player's is already there."""
    if side.user_id:
        rating = _current_rating(tx, side.user_id)
        side.rating, side.deviation = rating.value, rating.deviation


def noted_rating(side: Side) -> Rating:
    if side.rating is None or side.deviation is None:
        raise ValueError("A side of a rated duel has no rating.")
    return Rating(side.rating, side.deviation)


def rate(tx: Writer, sides: Sequence[Side]) -> None:
    """Update each player's rating against the other's rating from before the duel."""
    for side in sides:
        note_rating(tx, side)
    for side, other in zip(sides, reversed(sides), strict=True):
        if side.user_id and side.result:
            moved = _update_rating(tx, side.user_id, noted_rating(other), Result(side.result))
            side.number, side.new_rating = moved.duels, moved.value
            rank(tx, moved, other.user_id)


def _current_rating(tx: Reader, user_id: int) -> Rating:
    stored = stored_rating(tx, user_id)
    if not stored:
        return Rating()
    idle = max(0, tx.now - stored.rated_at) // IDLE_PERIOD
    return Rating(stored.value, stored.deviation, stored.volatility).after_idle(idle)


def _update_rating(tx: Writer, user_id: int, opponent: Rating, result: Result) -> PlayerRating:
    new = _current_rating(tx, user_id).after([(opponent, GLICKO_SCORES[result])])
    stored = stored_rating(tx, user_id)
    if not stored:
        tx.add(stored := PlayerRating(user_id, tx.now))
    stored.value, stored.deviation, stored.volatility = new.value, new.deviation, new.volatility
    stored.rated_at = tx.now
    stored.wins += result is Result.WIN
    stored.draws += result is Result.DRAW
    stored.losses += result is Result.LOSS
    return stored


# A pair's daily limits


def take_ping(tx: Writer, one: int, other: int) -> bool:
    """Whether a challenge between these two may ping. If so, the next must wait a day."""
    pair = _pair_of(tx, one, other)
    may_ping = pair.quiet_until <= tx.now
    if may_ping:
        pair.quiet_until = tx.now + DAY
        _schedule_expiry(tx, pair)
    return may_ping


def return_ping(tx: Writer, one: int, other: int) -> None:
    """The limit is for challenges that go unanswered."""
    pair = _pair_of(tx, one, other)
    pair.quiet_until = 0
    _schedule_expiry(tx, pair)


def count_duel(tx: Writer, one: int, other: int) -> bool:
    """Count a duel that these two are starting. True if it is rated."""
    pair = _pair_of(tx, one, other)
    if pair.day < tx.today:
        pair.day, pair.duels = tx.today, 0
    pair.duels += 1
    _schedule_expiry(tx, pair)
    return pair.duels <= RATED_A_DAY


@write
def expire_pair(tx: Writer, pair_id: int) -> None:
    pair = _lock_pair(tx, pair_id)
    if pair and _expires_at(pair) > tx.now:
        _schedule_expiry(tx, pair)
    else:
        tx.delete(Pair(pair_id))
        cancel_timer(tx, PAIR_EXPIRY, pair_id)


def _pair_of(tx: Writer, one: int, other: int) -> Pair:
    ids = f"{min(one, other)}+{max(one, other)}".encode()
    pair_id = int.from_bytes(hmac.digest(hashing_key(tx).encode(), ids, "sha256")[:8]) >> 1
    pair = _lock_pair(tx, pair_id)
    if not pair:
        tx.add(pair := Pair(pair_id))  # If another process adds it first, the use case reruns.
    return pair


def _lock_pair(tx: Writer, pair_id: int) -> Pair | None:
    tx.flush()  # It may have been added in this transaction.
    return tx.get(Pair, pair_id, lock=True)


def _expires_at(pair: Pair) -> int:
    return max(pair.quiet_until, (pair.day + 1) * DAY)


def _schedule_expiry(tx: Writer, pair: Pair) -> None:
    set_timer(tx, PAIR_EXPIRY, pair.id, _expires_at(pair))
