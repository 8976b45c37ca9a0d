"""Grading finished rounds for the skill board.

Settling only flags a round. It is graded here, later and in the worker, so no press waits for
the solver and a restart loses nothing.
"""

import sqlalchemy as sa

from core.runtime.app import App, reads, writes
from core.services.accounts import known_account
from core.services.grades import grade_all
from core.storage.boards import GRADES_KEPT
from core.storage.games import load_games, save_seat
from core.storage.rows import Game
from core.storage.schema import seats
from core.storage.tx import Tx

BATCH = 100

# Spelled as in the partial index, or SQLite would not use it.
_UNGRADED = sa.select(seats.c.game_id).where(sa.text("ungraded")).order_by(seats.c.game_id)


async def grade_some(app: App) -> bool:
    """Grade the oldest rounds that are waiting. True if more may be."""
    games = await _waiting(app)
    if games:
        owners = [game.seat.user_id for game in games if game.seat.user_id]
        await _store(app, owners, await app.worker.slow(grade_all, games))
    return len(games) == BATCH


@reads
def _waiting(tx: Tx) -> list[Game]:
    ids = list(tx.query(_UNGRADED.limit(BATCH)).scalars())
    return list(load_games(tx, ids).values()) if ids else []


@writes
def _store(tx: Tx, owners: list[int], grades: dict[int, str]) -> None:
    tx.load_accounts(owners)
    # Read again under the locks: another process may have graded these, or deleted them.
    for game in load_games(tx, grades).values():
        if game.seat.ungraded:
            account = known_account(tx, game.seat.user_id)
            account.grades = (account.grades + grades[game.id])[-GRADES_KEPT:]
            game.seat.ungraded = False
            save_seat(tx, game.seat)
