"""Loading and adding games."""

import secrets
import time
from collections.abc import Collection

import sqlalchemy as sa

from core.storage.rows import Game
from core.storage.schema import games, seats
from core.storage.statements import IDS, game_from, padded
from core.storage.transactions import BatchWriter, Reader, Writer

_GAMES = (
    sa.select(games, seats)
    .outerjoin_from(games, seats)
    .where(games.c.id.in_(IDS))
    .order_by(games.c.id, seats.c.position)
)


def new_game_id(after: int = 0) -> int:
    """Microseconds, then 11 random bits.

    No id is ever reused, so an old button cannot reach a new game, and none has to be asked of
    the database. A clash fails on the primary key, and the use case is run again.
    """
    return max(time.time_ns() // 1000, (after >> 11) + 1) << 11 | secrets.randbits(11)


def load_games(tx: Reader, ids: Collection[int]) -> dict[int, Game]:
    found: dict[int, Game] = {}
    for row in tx.query(_GAMES, ids=padded(ids)):
        game = game_from(row)
        if game.id in found:
            found[game.id].seats += game.seats
        else:
            found[game.id] = game
    return found


def load_game(tx: Reader, game_id: int) -> Game | None:
    return load_games(tx, [game_id]).get(game_id)


def lock_game(tx: Writer, game_id: int) -> Game | None:
    """A game as it stands once its players are locked, so that none of them can be mid-move."""
    seated = sa.select(seats.c.user_id).filter_by(game_id=game_id)
    tx.lock_players(user_id for user_id in tx.query(seated).scalars().all() if user_id)
    return load_game(tx, game_id)


def add_game(tx: BatchWriter, game: Game) -> None:
    for row in (game, *game.seats):
        tx.add(row)
