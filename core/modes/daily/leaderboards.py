"""The leaderboard of the day's deal."""

import sqlalchemy as sa

from core.rankings.definition import Leaderboard
from core.rankings.ranking import ROWS_PER_PAGE, Standing
from core.storage.schema import seats
from core.storage.transactions import Reader


def _yesterdays_winners(tx: Reader, scope: int) -> list[Standing]:
    leaders = DAILY.ranking(tx, scope, tx.today - 1).rows(0, ROWS_PER_PAGE)
    return [row for row in leaders if row.rank == 1]


DAILY: Leaderboard = Leaderboard(
    "daily",
    sa.select(seats.c.user_id, seats.c.day.label("period"), seats.c.score.label("value")),
    days=1,
    honours=_yesterdays_winners,
)
