"""Who is on the rating board: enough rated duels, against enough people, and one of them lately.

People are counted as each duel is rated, and only those who still have an account. So nobody
counts twice by deleting their data and coming back, and no deletion takes another off the board.
"""

from dataclasses import dataclass

import sqlalchemy as sa

from core.days import DAY
from core.modes.duel.schema import PlayerRating, duel_ratings, duel_sides
from core.rankings.leaderboards import Leaderboard
from core.runtime.app import read, write
from core.runtime.timers import cancel_timer, set_timer
from core.storage.schema import Big
from core.storage.transactions import Reader, Writer

DUELS_TO_RANK = 5
OPPONENTS_TO_RANK = 3
RANKED_DAYS = 90
IDLE = "duel.idle"  # a timer, whose subject is a player

_rated = duel_ratings.c
RATING = Leaderboard(
    "rating",
    sa.select(_rated.user_id, sa.cast(sa.func.round(_rated.value), Big).label("value")).where(
        _rated.wins + _rated.draws + _rated.losses >= DUELS_TO_RANK,
        _rated.opponents >= OPPONENTS_TO_RANK,
        ~_rated.is_idle,
    ),
    version=2,
)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A rating, and how many more duels and opponents the board asks for."""

    rating: PlayerRating
    duels_needed: int
    opponents_needed: int


def stored_rating(tx: Reader, user_id: int) -> PlayerRating | None:
    return next(iter(tx.rows(PlayerRating, user_id)), None)


@read
def candidate(tx: Reader, user_id: int) -> Candidate | None:
    if not (rating := stored_rating(tx, user_id)):
        return None
    has_enough = rating.opponents >= OPPONENTS_TO_RANK
    opponents = 0 if has_enough else OPPONENTS_TO_RANK - len(_opponents(tx, user_id))
    return Candidate(rating, max(0, DUELS_TO_RANK - rating.duels), opponents)


def rank(tx: Writer, rating: PlayerRating, opponent_id: int | None) -> None:
    """Call this once a duel has moved the rating."""
    people = {*_opponents(tx, rating.user_id), opponent_id} - {None}
    rating.opponents, rating.is_idle = max(rating.opponents, len(people)), False
    set_timer(tx, IDLE, rating.user_id, _idle_at(rating))
    RATING.post(tx, rating.user_id)


@write
def drop_if_idle(tx: Writer, user_id: int) -> None:
    rating = stored_rating(tx, user_id)
    if rating and _idle_at(rating) > tx.now:
        set_timer(tx, IDLE, user_id, _idle_at(rating))
        return
    cancel_timer(tx, IDLE, user_id)
    if rating:
        rating.is_idle = True
        RATING.withdraw(tx, user_id)


def _idle_at(rating: PlayerRating) -> int:
    return rating.rated_at + RANKED_DAYS * DAY


def _opponents(tx: Reader, user_id: int) -> list[int]:
    side = duel_sides.c
    rated = sa.select(side.duel_id).where(side.user_id == user_id, side.number.is_not(None))
    others = sa.select(side.user_id).where(side.duel_id.in_(rated), side.user_id != user_id)
    return list(tx.query(others.distinct()).scalars())
