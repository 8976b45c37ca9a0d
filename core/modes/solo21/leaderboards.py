"""The leaderboard of the Game of 21."""

import sqlalchemy as sa

from core.rankings.definition import Leaderboard
from core.storage.schema import scorecards

SCORECARD = "21"

_card = scorecards.c
STREAK = Leaderboard(
    "streak",
    sa.select(_card.user_id, _card.economy, _card.best_streak.label("value")).where(
        _card.name == SCORECARD, _card.best_streak > 0
    ),
)
