"""Grading finished games, for a player's accuracy and their drills.

Ending a game only flags its seat. It is graded here, later and in the worker, so no press waits
for the coach and a restart loses nothing.
"""

import sqlalchemy as sa

from core.coaching.finished_games import (
    FinishedGame,
    add_costs,
    finished_game_from,
    mark_ungradable,
)
from core.coaching.grades import grades_of, set_grades
from core.coaching.mistakes import keep
from core.modes.features import coached_modes
from core.runtime.app import App
from core.runtime.use_cases import read, write
from core.storage.rows import IDS, Game, State
from core.storage.schema import games, seats
from core.storage.transactions import BatchWriter, Reader, Writer

JOB = "grading"
BATCH = 100

# The test is spelled as in the partial index, or SQLite would not use it. Each player's games
# come in the order in which they ended.
_WAITING = (
    sa.select(games, seats)
    .join_from(seats, games)
    .where(sa.text("ungraded"))
    .order_by(seats.c.number)
    .limit(BATCH)
)
_CLAIM = (
    seats.update()
    .where(seats.c.game_id.in_(IDS), seats.c.ungraded.is_(True))
    .values(ungraded=False)
    .returning(seats.c.game_id)
)


def ask_for_grades(tx: BatchWriter, game: Game) -> None:
    if game.state is State.FINISHED and game.kind in coached_modes(tx):
        for seat in game.seats:
            seat.ungraded = True
        tx.wake(JOB, tx.now)


async def grade_all(app: App) -> None:
    while await grade_some(app):
        pass


async def grade_some(app: App) -> bool:
    """Grade some of the games that are waiting. True if more may be."""
    if batch := await _waiting(app):
        await add_costs(app, batch)
        await _store(app, batch)
    return len(batch) == BATCH


@read
def _waiting(tx: Reader) -> list[FinishedGame]:
    return [finished_game_from(tx, row) for row in tx.query(_WAITING).all()]


@write
def _store(tx: Writer, batch: list[FinishedGame]) -> None:
    tx.lock_players(game.user_id for game in batch)
    # Another process may have graded some of these by now, or deleted their players.
    claimed = set(tx.execute(_CLAIM, ids=[each.game_id for each in batch]).scalars())
    for game in batch:
        if game.game_id not in claimed or not tx.account(game.user_id):
            continue
        if game.fault:
            mark_ungradable(tx, game)
        elif game.grades:
            earlier = grades_of(tx, game.user_id, game.topic)
            set_grades(tx, game.user_id, game.topic, earlier + game.grades)
        for mistake in game.mistakes():
            keep(tx, mistake)
