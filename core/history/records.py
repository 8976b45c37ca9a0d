"""Games and ledger entries as their player may see them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

import sqlalchemy as sa

from core.economy.ledger import Line, load_lines
from core.play.features import mode_named
from core.play.games import GameGone
from core.play.modes import BareRecord, Proof, Record
from core.players.bank import wallet_here
from core.runtime.app import Caller, read
from core.shuffle import fingerprint
from core.storage.rows import Game, State
from core.storage.schema import seats
from core.storage.transactions import Reader

T = TypeVar("T")

GAMES_PER_PAGE = 6
ENTRIES_PER_PAGE = 10


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    """Newest first."""

    items: list[T]
    number: int  # from 0
    pages: int


def record_of(tx: Reader, game: Game, user_id: int) -> BareRecord:
    at, mode = game.seat_of(user_id), mode_named(tx, game.kind)
    if at is None:
        raise GameGone
    secret = game.secret.hex() if mode.is_revealed(tx, game) else None
    proof = Proof(fingerprint(game.secret), game.phrase, secret, mode.reveal_at(game))
    bare = BareRecord(
        game.kind, game.state, game.started_at, game.ended_at, game.seats[at], at, proof
    )
    if game.state is State.VOID:  # It may be damaged.
        return bare
    return Record(**vars(bare), moves=mode.moves(game, at), view=mode.view(tx, game, at))


def ended_records(tx: Reader, user_id: int, numbers: Collection[int]) -> list[BareRecord]:
    """The games with these numbers in a player's history, oldest first."""
    wanted = seats.c.user_id == user_id, seats.c.number.in_(list(numbers))
    query = sa.select(seats.c.game_id).where(*wanted).order_by(seats.c.number)
    return _records(tx, user_id, list(tx.query(query).scalars()))


def open_records(tx: Reader, user_id: int) -> list[BareRecord]:
    return _records(tx, user_id, sorted(game.id for game in tx.open_games(user_id)))


@read
def record(tx: Reader, caller: Caller, game_id: int) -> BareRecord:
    game = tx.game(game_id)
    if not game or tx.is_erasing(caller.id):
        raise GameGone
    return record_of(tx, game, caller.id)


@read
def games_page(tx: Reader, caller: Caller, page: int) -> Page[BareRecord]:
    account = tx.account(caller.id)
    numbers, page, pages = _paged(account.games if account else 0, GAMES_PER_PAGE, page)
    return Page(ended_records(tx, caller.id, numbers)[::-1], page, pages)


@read
def ledger_page(tx: Reader, caller: Caller, page: int) -> Page[Line]:
    wallet = wallet_here(tx, caller)
    numbers, page, pages = _paged(wallet.entries, ENTRIES_PER_PAGE, page)
    return Page(load_lines(tx, wallet, numbers), page, pages)


def _records(tx: Reader, user_id: int, ids: list[int]) -> list[BareRecord]:
    games = tx.games(ids)
    return [record_of(tx, games[game_id], user_id) for game_id in ids]


def _paged(count: int, size: int, page: int) -> tuple[range, int, int]:
    """The item numbers on the nearest page that exists, that page's number, and the page count."""
    pages = max(1, -(-count // size))
    page = min(max(page, 0), pages - 1)
    return range(count - page * size, count - (page + 1) * size, -1), page, pages
