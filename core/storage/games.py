"""Loading and adding games."""

import secrets
import time

import sqlalchemy as sa

from core.storage.rows import Game
from core.storage.schema import seats
from core.storage.transactions import BatchWriter, Writer


def new_game_id(after: int = 0) -> int:
    """Microseconds, then 11 random bits.

    No id is ever reused, so an old button cannot reach a new game, and none has to be asked of
    the database. A clash fails on the primary key, and the use case is run again.
    """
    return max(time.time_ns() // 1000, (after >> 11) + 1) << 11 | secrets.randbits(11)


def lock_game(tx: Writer, game_id: int) -> Game | None:
    """A game as it stands once its players are locked, so that none of them can be mid-move."""
    seated = sa.select(seats.c.user_id).filter_by(game_id=game_id)
    tx.lock_players(user_id for user_id in tx.query(seated).scalars().all() if user_id)
    return tx.game(game_id)


def add_game(tx: BatchWriter, game: Game) -> None:
    for row in (game, *game.seats):
        tx.add(row)
