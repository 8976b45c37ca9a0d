"""Grading finished games for the skill leaderboard.

Settling only flags a seat. It is graded here, later and in the worker, so no press waits for
the solver and a restart loses nothing.
"""

import sqlalchemy as sa

from core.coaching.accuracy import GRADES_KEPT
from core.coaching.graders import run_all
from core.coaching.leaderboards import SKILL
from core.modes.contract import mode_named
from core.players.accounts import known_account
from core.runtime.app import App
from core.runtime.use_cases import read, write
from core.storage.games import load_games
from core.storage.rows import Game, Seat
from core.storage.schema import seats
from core.storage.transactions import BatchWriter, Reader, Writer

JOB = "grading"
BATCH = 100

# Spelled as in the partial index, or SQLite would not use it.
_UNGRADED = sa.select(seats.c.game_id).where(sa.text("ungraded")).order_by(seats.c.game_id)


def ask_for_grades(tx: BatchWriter, seat: Seat) -> None:
    seat.ungraded = True
    tx.save(seat)
    tx.wake(JOB, tx.now)


async def grade_all(app: App) -> None:
    while await grade_some(app):
        pass


async def grade_some(app: App) -> bool:
    """Grade the oldest games that are waiting. True if more may be."""
    games = await _waiting(app)
    if games:
        graders = {game.id: mode_named(game.kind).grader(game) for game in games}
        owners = [game.seat.user_id for game in games if game.seat.user_id]
        await _store(app, owners, await app.worker.slow(run_all, graders))
    return len(games) == BATCH


@read
def _waiting(tx: Reader) -> list[Game]:
    ids = list(tx.query(_UNGRADED.limit(BATCH)).scalars())
    return list(load_games(tx, ids).values()) if ids else []


@write
def _store(tx: Writer, owners: list[int], grades: dict[int, str]) -> None:
    tx.lock_players(owners)
    # Read again under the locks: another process may have graded these, or deleted them.
    for game in load_games(tx, grades).values():
        if game.seat.ungraded:
            account = known_account(tx, game.seat.user_id)
            account.grades = (account.grades + grades[game.id])[-GRADES_KEPT:]
            SKILL.post(tx, account.user_id)
            game.seat.ungraded = False
            tx.save(game.seat)
