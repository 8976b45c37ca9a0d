"""Grading a player's games at once, for a drill that begins just after one has ended."""

import sqlalchemy as sa

from core.coaching.grading import grade_player
from core.runtime.app import App, Caller, read
from core.storage.schema import seats
from core.storage.transactions import Reader


async def grade_now(app: App, caller: Caller) -> None:
    if await _is_waiting(app, caller):
        with app.worker.backlog.admit(caller.id):
            await grade_player(app, caller.id)


@read
def _is_waiting(tx: Reader, caller: Caller) -> bool:
    # The text and the sum keep SQLite on the index of ungraded seats, and out of a long history.
    query = sa.select(seats.c.game_id).where(sa.text("ungraded"), seats.c.user_id + 0 == caller.id)
    return tx.query(query.order_by(seats.c.number).limit(1)).first() is not None
