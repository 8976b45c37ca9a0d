"""Moving the players' ratings. Each duel is a rating period, and so is each week without one."""

from collections.abc import Sequence

from core import glicko
from core.days import DAY
from core.glicko import Rating
from core.modes.duel.leaderboards import RATING
from core.modes.duel.schema import PlayerRating, Result, Side
from core.runtime.use_cases import read
from core.storage.transactions import Reader, Writer

IDLE_PERIOD = 7 * DAY
WORTH = {Result.WIN: glicko.WIN, Result.DRAW: glicko.DRAW, Result.LOSS: glicko.LOSS}


def stored_rating(tx: Reader, user_id: int) -> PlayerRating | None:
    return next(iter(tx.rows(PlayerRating, user_id)), None)


rating_of = read(stored_rating)


def note_rating(tx: Reader, side: Side) -> None:
    """Keep the player's present rating with their side. A deleted player's is already there."""
    if side.user_id:
        rating = _present(tx, side.user_id)
        side.rating, side.deviation = rating.value, rating.deviation


def noted_rating(side: Side) -> Rating:
    if side.rating is None or side.deviation is None:
        raise ValueError("A side of a rated duel has no rating.")
    return Rating(side.rating, side.deviation)


def rate(tx: Writer, sides: Sequence[Side]) -> None:
    """Move each rating against the other as it stood before."""
    for side in sides:
        note_rating(tx, side)
    for side, other in zip(sides, reversed(sides), strict=True):
        if side.user_id and side.result:
            moved = _move(tx, side.user_id, noted_rating(other), Result(side.result))
            side.number, side.new_rating = moved.duels, moved.value


def _present(tx: Reader, user_id: int) -> Rating:
    stored = stored_rating(tx, user_id)
    if not stored:
        return Rating()
    idle = max(0, tx.now - stored.rated_at) // IDLE_PERIOD
    return Rating(stored.value, stored.deviation, stored.volatility).after_idle(idle)


def _move(tx: Writer, user_id: int, opponent: Rating, result: Result) -> PlayerRating:
    new = _present(tx, user_id).after([(opponent, WORTH[result])])
    stored = stored_rating(tx, user_id)
    if not stored:
        tx.add(stored := PlayerRating(user_id, tx.now))
    stored.value, stored.deviation, stored.volatility = new.value, new.deviation, new.volatility
    stored.rated_at = tx.now
    stored.wins += result is Result.WIN
    stored.draws += result is Result.DRAW
    stored.losses += result is Result.LOSS
    RATING.post(tx, user_id)
    return stored
