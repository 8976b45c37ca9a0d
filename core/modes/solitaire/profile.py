"""What Solitaire adds to a profile: the latest scores, each after its time, oldest first."""

from typing import Any

import sqlalchemy as sa

from core.modes.contract import all_modes
from core.storage.schema import games, seats
from core.storage.transactions import Reader

SCORES_SHOWN = 100


def look_up(tx: Reader, user_id: int) -> dict[str, Any]:
    kinds = [mode.kind for mode in all_modes() if mode.has_public_scores]
    latest = (
        sa.select(games.c.ended_at, seats.c.score)
        .join_from(seats, games)
        .where(seats.c.user_id == user_id, seats.c.score.is_not(None), games.c.kind.in_(kinds))
        .order_by(seats.c.game_id.desc())
        .limit(SCORES_SHOWN)
    )
    return {"scores": [tuple(row) for row in reversed(tx.query(latest).all())]}
