"""Grading finished rounds for the skill board.

Settling only flags a round. It is graded here, later and in the worker, so no press waits for
the solver and a restart loses nothing.
"""

import sqlalchemy as sa

from core.services.accounts import known_account
from core.services.house import House, reads, writes
from core.services.replay import chosen_moves, replay_round
from core.storage.boards import GRADES_KEPT
from core.storage.games import load_games, save_seat
from core.storage.rows import Game
from core.storage.schema import seats
from core.storage.tx import Tx
from core.twentyone.review import decisions

BATCH = 100

# Spelled as in the partial index, or SQLite would not use it.
_UNGRADED = sa.select(seats.c.game_id).where(sa.text("ungraded")).order_by(seats.c.game_id)


def grades_of(game: Game) -> str:
    """A 1 for each best decision and a 0 for each other, up to the first hint."""
    unaided = chosen_moves(game)[: game.seat.hinted_at]
    made = decisions(replay_round(game).view(), unaided)
    return "".join("1" if decision.was_best else "0" for decision in made)


async def grade_some(house: House) -> bool:
    """Grade the oldest rounds that are waiting. True if more may be."""
    games = await _waiting(house)
    if games:
        owners = [game.seat.user_id for game in games if game.seat.user_id]
        await _store(house, owners, await house.worker.slow(_grade_all, games))
    return len(games) == BATCH


def _grade_all(games: list[Game]) -> dict[int, str]:
    return {game.id: grades_of(game) for game in games}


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
