"""Loading and saving games."""

import secrets
import time
from collections.abc import Collection

import sqlalchemy as sa

from core.storage.rows import Game, Seat
from core.storage.schema import games, seats
from core.storage.tx import Tx, game_from, padded
from core.storage.writes import Write

_GAMES = (
    sa.select(games, seats)
    .outerjoin_from(games, seats)
    .where(games.c.id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(games.c.id, seats.c.position)
)


def new_game_id(after: int = 0) -> int:
    """Microseconds, then 11 random bits.

    No id is ever reused, so an old button cannot reach a new game, and none has to be asked of
    the database. A clash fails on the primary key, and the use case is run again.
    """
    return max(time.time_ns() // 1000, (after >> 11) + 1) << 11 | secrets.randbits(11)


def load_games(tx: Tx, ids: Collection[int]) -> dict[int, Game]:
    found: dict[int, Game] = {}
    for row in tx.query(_GAMES, ids=padded(ids)):
        game = game_from(row)
        if game.id in found:
            found[game.id].seats += game.seats
        else:
            found[game.id] = game
    return found


def load_game(tx: Tx, game_id: int) -> Game | None:
    return load_games(tx, [game_id]).get(game_id)


def add_game(tx: Tx, game: Game) -> None:
    tx.queue(Write.ADD_GAME, {name: value for name, value in vars(game).items() if name != "seats"})
    for seat in game.seats:
        add_seat(tx, seat)


def save_game(tx: Tx, game: Game) -> None:
    """Save the game's own row. Call this once in a use case: an ended game cannot change."""
    changing = ("state", "phrase", "deck", "moves", "ended_at", "deadline")
    tx.queue(Write.UPDATE_GAME, {"key_id": game.id} | {key: vars(game)[key] for key in changing})


def add_seat(tx: Tx, seat: Seat) -> None:
    tx.queue(Write.ADD_SEAT, dict(vars(seat)))


def save_seat(tx: Tx, seat: Seat) -> None:
    key = {"key_game_id": seat.game_id, "key_position": seat.position}
    fixed = ("game_id", "position", "user_id", "wager", "day")
    tx.queue(Write.UPDATE_SEAT, key | {k: v for k, v in vars(seat).items() if k not in fixed})
