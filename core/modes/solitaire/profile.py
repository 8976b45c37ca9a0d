"""What Solitaire adds to a profile."""

import sqlalchemy as sa

from core.modes.solitaire.mode import kinds_with_public_scores
from core.runtime.use_cases import read
from core.storage.schema import games, seats
from core.storage.transactions import Reader

SCORES_SHOWN = 100


@read
def latest_scores(tx: Reader, user_id: int) -> list[tuple[int, int]]:
    """When each game ended, and its score. Oldest first."""
    kinds = kinds_with_public_scores(tx)
    latest = (
        sa.select(games.c.ended_at, seats.c.score)
        .join_from(seats, games)
        .where(seats.c.user_id == user_id, seats.c.score.is_not(None), games.c.kind.in_(kinds))
        .order_by(seats.c.game_id.desc())
        .limit(SCORES_SHOWN)
    )
    return [(row.ended_at, row.score) for row in reversed(tx.query(latest).all())]
