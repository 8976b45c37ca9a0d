"""Games and ledger entries as their player may see them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

import sqlalchemy as sa

from core.economy.ledger import Line, load_lines
from core.economy.wallets import find_wallet
from core.play.features import mode_named
from core.play.games import GameGone
from core.play.modes import BareRecord, Proof, Record
from core.players.bank import has_own_economy, wallet_here
from core.runtime.app import Caller, read
from core.shuffle import fingerprint
from core.storage.rows import GONE, SHARED, EntryKind, Game, Seat, State
from core.storage.schema import ledger, seats
from core.storage.transactions import Reader

T = TypeVar("T")

GAMES_PER_PAGE = 6
ENTRIES_PER_PAGE = 10

_later = ledger.alias("later").c
_IS_PAST = sa.exists().where(
    _later.user_id == ledger.c.user_id,
    _later.economy == ledger.c.economy,
    _later.number > ledger.c.number,
    _later.kind == EntryKind.SEASON.value,
)
_SETTLES = sa.text("ledger.kind IN ('win', 'tie', 'lose')")  # picks the index of settlements


class Bankroll(Enum):
    SHARED = auto()
    THIS_SERVER = auto()
    OTHER_SERVER = auto()
    DELETED = auto()


@dataclass(frozen=True, slots=True)
class Source:
    """Which money a round or an entry moved. A part is None while the player knows only one."""

    bankroll: Bankroll | None = None
    is_past_season: bool | None = None


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    """Newest first."""

    items: list[T]
    number: int  # from 0
    pages: int
    sources: Sequence[Source] = ()  # of each item

    def with_sources(self) -> list[tuple[T, Source]]:
        return list(zip(self.items, self.sources or [Source()] * len(self.items), strict=True))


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
    found = ended_records(tx, caller.id, numbers)[::-1]
    return Page(found, page, pages, _sources(tx, caller, [each.seat for each in found]))


@read
def ledger_page(tx: Reader, caller: Caller, page: int) -> Page[Line]:
    wallet = wallet_here(tx, caller)
    numbers, page, pages = _paged(wallet.entries, ENTRIES_PER_PAGE, page)
    found = load_lines(tx, wallet, numbers)
    entries = sa.select(ledger.c.number).filter_by(user_id=caller.id, economy=wallet.economy)
    past = set(tx.query(entries.where(ledger.c.number.in_(numbers), _IS_PAST)).scalars())
    sources = [_source(tx, caller, wallet.economy, line.entry.number in past) for line in found]
    return Page(found, page, pages, sources)


def _sources(tx: Reader, caller: Caller, played: list[Seat]) -> list[Source]:
    """The ledger tells the season: a round that its end settled is later than that by the clock."""
    ids = [seat.game_id for seat in played]
    settled = sa.select(ledger.c.game_id).filter_by(user_id=caller.id).where(_SETTLES)
    past = set(tx.query(settled.where(ledger.c.game_id.in_(ids), _IS_PAST)).scalars())
    return [
        Source()
        if seat.economy is None
        else _source(tx, caller, seat.economy, seat.game_id in past)
        for seat in played
    ]


def _source(tx: Reader, caller: Caller, economy: int, is_past: bool) -> Source:
    wallet = find_wallet(tx, caller.id, economy)
    return Source(_bankroll(tx, caller, economy), is_past if wallet and wallet.season else None)


def _bankroll(tx: Reader, caller: Caller, economy: int) -> Bankroll | None:
    if economy == SHARED:
        knows_another = has_own_economy(tx, caller.id) or wallet_here(tx, caller).economy != SHARED
        return Bankroll.SHARED if knows_another else None
    if economy == GONE:
        return Bankroll.DELETED
    return Bankroll.THIS_SERVER if economy == caller.guild_id else Bankroll.OTHER_SERVER


def _records(tx: Reader, user_id: int, ids: list[int]) -> list[BareRecord]:
    games = tx.games(ids)
    return [record_of(tx, games[game_id], user_id) for game_id in ids]


def _paged(count: int, size: int, page: int) -> tuple[range, int, int]:
    """The item numbers on the nearest page that exists, that page's number, and the page count."""
    pages = max(1, -(-count // size))
    page = min(max(page, 0), pages - 1)
    return range(count - page * size, count - (page + 1) * size, -1), page, pages
