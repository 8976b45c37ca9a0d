"""A transaction as a use case sees it. Each type offers only what is safe for it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

import sqlalchemy as sa

from core.cards import Deck
from core.days import DAY
from core.house_rules import HouseRules
from core.storage.changes import Change, write_all
from core.storage.loaded import LoadedPlayers
from core.storage.rows import Account, Game, PlayerRow, Row
from core.storage.statements import Query

T = TypeVar("T")
R = TypeVar("R", bound=PlayerRow)
Result: TypeAlias = sa.CursorResult[*tuple[Any, ...]]
Shuffle: TypeAlias = Callable[[bytes, str], Deck]
FollowUp: TypeAlias = Callable[["Writer", list[int]], None]


class Misuse(Exception):
    """A use case did what its type of transaction does not allow. This is always a bug."""


@dataclass
class Context:
    """What the use cases in one database transaction share."""

    connection: sa.Connection
    now: int
    rules: HouseRules
    shuffle: Shuffle
    players: LoadedPlayers
    remembered: dict[object, Any] = field(default_factory=dict)


class Reader:
    """Reads one snapshot. The database refuses it any write."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.now = context.now
        self.today = context.now // DAY
        self.rules = context.rules
        self.shuffle = context.shuffle
        self.dialect = context.connection.dialect.name

    def query(self, statement: Query | sa.TextClause, **values: object) -> Result:
        """Run a SELECT. It does not see writes that are still waiting."""
        if statement.is_dml:
            raise Misuse("query() only reads.")
        return self._context.connection.execute(statement, values)

    def remember(self, key: object, look_up: Callable[[], T]) -> T:
        """Look something up once for all the use cases that share this transaction."""
        remembered = self._context.remembered
        if key not in remembered:
            remembered[key] = look_up()
        value: T = remembered[key]
        return value

    def rows(self, kind: type[R], user_id: int) -> Sequence[R]:
        """All of a player's rows in one table. A player who is being erased has none."""
        return () if self.is_erasing(user_id) else self._players(user_id).rows(kind, user_id)

    def is_erasing(self, user_id: int) -> bool:
        accounts = self._players(user_id).rows(Account, user_id)
        return bool(accounts) and accounts[0].erasing

    def account(self, user_id: int) -> Account | None:
        return next(iter(self.rows(Account, user_id)), None)

    def open_games(self, user_id: int) -> Sequence[Game]:
        """The player's open games. Of each game's seats, only this player's is loaded."""
        games = self._players(user_id).open_games(user_id)
        return [game for game in games if game.seat.open_as]

    def open_game(self, user_id: int, open_as: str) -> Game | None:
        games = self.open_games(user_id)
        return next((game for game in games if game.seat.open_as == open_as), None)

    def _players(self, user_id: int) -> LoadedPlayers:
        return self._context.players


class BatchWriter(Reader):
    """Changes one player's rows, in a commit shared with other players.

    Every write waits until the use case has returned, so a refusal leaves nothing behind.
    """

    def __init__(self, context: Context, user_id: int | None) -> None:
        super().__init__(context)
        self._user_id = user_id
        self._changes: list[tuple[Change, Row]] = []
        self._follow_ups: list[tuple[FollowUp, int]] = []
        self.alarms: list[tuple[str, int]] = []

    def add(self, row: Row) -> None:
        if isinstance(row, PlayerRow):
            self._players(row.user_id).add(row)
        self._changes.append((Change.INSERT, row))

    def save(self, row: Row) -> None:
        self._changes.append((Change.UPDATE, row))

    def put(self, row: Row) -> None:
        """Add the row, or replace the one with its primary key."""
        self._changes.append((Change.UPSERT, row))

    def delete(self, row: Row) -> None:
        self._changes.append((Change.DELETE, row))

    def follow_up(self, work: FollowUp, user_id: int) -> None:
        """Once the rows are written, call `work` once with all the players who asked for it."""
        self._follow_ups.append((work, user_id))

    def wake(self, job: str, at: int) -> None:
        """After the commit, tell this process's scheduler when a job has something to do."""
        self.alarms.append((job, at))

    def _players(self, user_id: int) -> LoadedPlayers:
        if self._user_id not in (None, user_id):
            raise Misuse("A batched write may touch only its own player.")
        return self._context.players


class Writer(BatchWriter):
    """Has the transaction to itself, and may touch any row. Any exception undoes it all."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, None)
        self.connection = context.connection

    def lock_players(self, user_ids: Iterable[int]) -> None:
        """Lock several players together. One at a time could deadlock with another process."""
        self._context.players.load(user_ids)

    def unload(self, user_id: int) -> None:
        """Write a player's rows and drop them from memory, before or after changing them in SQL."""
        self.flush()
        self._context.players.forget(user_id)

    def execute(self, statement: sa.Executable, **values: object) -> Result:
        """Run any statement at once, after the writes that are waiting."""
        self.flush()
        return self.connection.execute(statement, values)

    def include(self, batched: BatchWriter) -> None:
        """Take over the waiting writes of a use case that has succeeded."""
        self._changes += batched._changes
        self._follow_ups += batched._follow_ups
        self.alarms += batched.alarms

    def flush(self) -> None:
        changed_columns: defaultdict[sa.Table, set[str]] = defaultdict(set)
        for row, columns in self._context.players.take_changed():
            self.save(row)
            changed_columns[row.table].update(columns)
        changes, self._changes = self._changes, []
        write_all(self.connection, changes, changed_columns)
        asked: defaultdict[FollowUp, set[int]] = defaultdict(set)
        for work, user_id in self._follow_ups:
            asked[work].add(user_id)
        self._follow_ups = []
        for work, user_ids in asked.items():
            work(self, sorted(user_ids))
