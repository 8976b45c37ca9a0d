"""Games and ledger entries as their player may see them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

import sqlalchemy as sa

from core.modes.refusals import GameGone
from core.runtime.app import Caller, reads
from core.services.daily import closes_at
from core.services.lifecycle import own_game
from core.services.replay import replay_round, replay_solitaire, stored_moves
from core.shuffle import fingerprint
from core.solitaire import SolitaireView
from core.storage.games import load_games
from core.storage.ledger import load_entries
from core.storage.rows import Entry, Game, Kind, Seat, State
from core.storage.schema import seats
from core.storage.tx import Tx
from core.twentyone import Game21View, Outcome

T = TypeVar("T")

GAMES_PER_PAGE = 6
ENTRIES_PER_PAGE = 10


@dataclass(frozen=True, slots=True)
class Proof:
    """What it takes to check a shuffle. `secret` is None until the game is over for everyone."""

    fingerprint: str
    phrase: str
    secret: str | None
    reveal_at: int | None  # for the daily deal


@dataclass(frozen=True, slots=True)
class Record:
    kind: Kind
    state: State
    started_at: int
    ended_at: int | None
    seat: Seat
    seat_index: int
    moves: list[str]  # this player's own
    view: Game21View | SolitaireView | None  # None in a lobby
    proof: Proof

    @property
    def gain(self) -> int | None:
        seat = self.seat
        return Outcome(seat.outcome).payout(seat.wager) - seat.wager if seat.outcome else None


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    """Newest first."""

    items: list[T]
    number: int  # from 0
    pages: int


def record_of(tx: Tx, game: Game, user_id: int) -> Record:
    at = game.seat_of(user_id)
    if at is None:
        raise GameGone
    seat = game.seats[at]
    view: Game21View | SolitaireView | None
    if game.kind in (Kind.SOLITAIRE, Kind.DAILY):
        view, moves = replay_solitaire(game).view(), game.moves.split()
    else:
        view = replay_round(game).view() if game.deck else None
        moves = [move for index, move in stored_moves(game) if index == at]
    reveal_at = None if seat.day is None else closes_at(seat.day)
    is_revealed = game.is_over and tx.now >= (reveal_at or 0)
    secret = game.secret.hex() if is_revealed else None
    proof = Proof(fingerprint(game.secret), game.phrase, secret, reveal_at)
    return Record(
        game.kind, game.state, game.started_at, game.ended_at, seat, at, moves, view, proof
    )


def ended_records(tx: Tx, user_id: int, numbers: Collection[int]) -> list[Record]:
    """The games with these numbers in a player's history, oldest first."""
    wanted = seats.c.user_id == user_id, seats.c.number.in_(list(numbers))
    query = sa.select(seats.c.game_id).where(*wanted).order_by(seats.c.number)
    return _records(tx, user_id, list(tx.query(query).scalars()))


def open_records(tx: Tx, user_id: int) -> list[Record]:
    return _records(tx, user_id, sorted(game.id for game in tx.open_games(user_id).values()))


def _records(tx: Tx, user_id: int, ids: list[int]) -> list[Record]:
    games = load_games(tx, ids)
    return [record_of(tx, games[game_id], user_id) for game_id in ids]


def _paged(count: int, size: int, page: int) -> tuple[range, int, int]:
    """The numbers on a page, and the nearest page that exists out of how many."""
    pages = max(1, -(-count // size))
    page = min(max(page, 0), pages - 1)
    return range(count - page * size, count - (page + 1) * size, -1), page, pages


@reads
def record(tx: Tx, caller: Caller, game_id: int) -> Record:
    return record_of(tx, own_game(tx, caller.id, game_id, *Kind), caller.id)


@reads
def games_page(tx: Tx, caller: Caller, page: int) -> Page[Record]:
    account = tx.account(caller.id)
    numbers, page, pages = _paged(account.games if account else 0, GAMES_PER_PAGE, page)
    return Page(ended_records(tx, caller.id, numbers)[::-1], page, pages)


@reads
def ledger_page(tx: Tx, caller: Caller, page: int) -> Page[Entry]:
    account = tx.account(caller.id)
    numbers, page, pages = _paged(account.entries if account else 0, ENTRIES_PER_PAGE, page)
    return Page(load_entries(tx, caller.id, numbers)[::-1], page, pages)
