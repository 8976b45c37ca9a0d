"""One transaction, as a use case sees it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from copy import copy
from itertools import cycle, islice
from typing import Any, TypeVar

import sqlalchemy as sa

from core.house_rules import HouseRules
from core.storage.boards import board_values
from core.storage.rows import DAY, Account, Game, Kind, Seat, State
from core.storage.schema import games, players, seats
from core.storage.writes import Write

T = TypeVar("T")

_IDS: sa.BindParameter[list[int]] = sa.bindparam("ids", expanding=True)
_ACCOUNTS = sa.select(players).where(players.c.user_id.in_(_IDS)).order_by(players.c.user_id)
_LOCK_ACCOUNTS = _ACCOUNTS.with_for_update()
_OPEN_GAMES = (
    sa.select(games, seats)
    .join_from(seats, games)
    .where(seats.c.user_id.in_(_IDS), seats.c.open_as.is_not(None))
)
_GAME_FIELDS = games.c.keys()
_SEAT_FIELDS = seats.c.keys()


def padded(ids: Collection[int]) -> list[int]:
    """Made up to a power of two, since the driver keeps a statement for each length of list."""
    size = 1 << (len(ids) - 1).bit_length()
    return list(islice(cycle(ids), size))


def game_from(row: sa.Row[*tuple[Any, ...]]) -> Game:
    """The game in a row of `games` joined to `seats`, with that row's seat."""
    game = Game(**dict(zip(_GAME_FIELDS, row, strict=False)))
    game.kind, game.state = Kind(game.kind), State(game.state)
    seat = Seat(**dict(zip(_SEAT_FIELDS, row[len(_GAME_FIELDS) :], strict=True)))
    game.seats = [seat] if seat.game_id else []
    return game


class Tx:
    """Loads players once, notices changes to their accounts, and queues writes.

    `query` does not see queued writes; `execute` flushes them first. Queueing is what lets many
    players' moves share a few statements and one commit.
    """

    def __init__(self, connection: sa.Connection, now: int, rules: HouseRules, *, writes: bool):
        self.connection = connection
        self.now = now
        self.today = now // DAY
        self.rules = rules
        self._writes = writes
        self._accounts: dict[int, Account | None] = {}
        self._stored: dict[int, Account] = {}
        self._open: dict[int, dict[str | None, Game]] = {}
        self._remembered: dict[str, Any] = {}
        self._queued: list[tuple[Write, Mapping[str, object]]] = []

    def query(
        self, statement: sa.Executable, **values: object
    ) -> sa.CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, values)

    def execute(
        self, statement: sa.Executable, **values: object
    ) -> sa.CursorResult[*tuple[Any, ...]]:
        """Write at once. Not for a use case that shares its commit."""
        self.flush()
        return self.connection.execute(statement, values)

    def queue(self, write: Write, values: Mapping[str, object]) -> None:
        self._queued.append((write, values))

    def remember(self, key: str, look_up: Callable[[], T]) -> T:
        """Look something up once for all the use cases that share this transaction."""
        if key not in self._remembered:
            self._remembered[key] = look_up()
        value: T = self._remembered[key]
        return value

    def load_accounts(self, user_ids: Iterable[int]) -> None:
        """Fetch these accounts together. A writer locks them, in order of id."""
        ids = [user_id for user_id in user_ids if user_id not in self._accounts]
        if ids:
            self._accounts.update(dict.fromkeys(ids))
            for row in self.query(_LOCK_ACCOUNTS if self._writes else _ACCOUNTS, ids=padded(ids)):
                account = Account(**dict(zip(row._fields, row, strict=True)))
                self._accounts[account.user_id] = account
                self._stored[account.user_id] = copy(account)

    def load_open_games(self, user_ids: Iterable[int]) -> None:
        # A statement of its own, so that PostgreSQL reads it after any wait for the locks.
        ids = [user_id for user_id in user_ids if user_id not in self._open]
        if ids:
            self.load_accounts(ids)
            self._open.update({user_id: {} for user_id in ids})
            for row in self.query(_OPEN_GAMES, ids=padded(ids)):
                game = game_from(row)
                self._open[row.user_id][game.seat.open_as] = game

    def account(self, user_id: int) -> Account | None:
        """The account, whose changes will be saved."""
        self.load_accounts([user_id])
        return self._accounts[user_id]

    def add_account(self, account: Account) -> None:
        self._accounts[account.user_id] = account

    def delete_account(self, account: Account) -> None:
        """Foreign keys delete the ledger, names and standings, and blank any seats that remain."""
        self.execute(players.delete().filter_by(user_id=account.user_id))
        self._accounts[account.user_id] = None
        del self._stored[account.user_id]

    def open_games(self, user_id: int) -> Mapping[str | None, Game]:
        """The games open when first asked for, by `open_as`, each with this player's seat alone."""
        self.load_open_games([user_id])
        return self._open[user_id]

    def mark(self) -> int:
        return len(self._queued)

    def discard(self, mark: int, user_id: int) -> None:
        """Drop what one player's use case has done since `mark`."""
        del self._queued[mark:]
        self._accounts.pop(user_id, None)
        self._open.pop(user_id, None)

    def flush(self) -> None:
        for account in self._accounts.values():
            if account and account != self._stored.get(account.user_id):
                self._queue_account(account)
        rows = defaultdict(list)
        for write, values in self._queued:
            rows[write].append(values)
        self._queued.clear()
        for write in Write:
            if write in rows:
                self.connection.execute(write.value, rows[write])

    def _queue_account(self, account: Account) -> None:
        stored = self._stored.get(account.user_id)
        values = dict(vars(account))
        if stored:
            values["key_user_id"] = values.pop("user_id")
        self.queue(Write.UPDATE_PLAYER if stored else Write.ADD_PLAYER, values)
        posted = board_values(stored) if stored else {}
        for board, value in board_values(account).items():
            if value != posted.get(board):
                standing = {"user_id": account.user_id, "board": board, "value": value}
                self.queue(Write.POST_STANDING, standing)
        self._stored[account.user_id] = copy(account)
