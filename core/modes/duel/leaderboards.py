"""The leaderboard of duels."""

import sqlalchemy as sa

from core.modes.duel.schema import duel_ratings
from core.rankings.definition import Leaderboard
from core.storage.columns import Big

DUELS_TO_RANK = 5

_rated = duel_ratings.c
RATING = Leaderboard(
    "rating",
    sa.select(_rated.user_id, sa.cast(sa.func.round(_rated.value), Big).label("value")).where(
        _rated.wins + _rated.draws + _rated.losses >= DUELS_TO_RANK
    ),
)
