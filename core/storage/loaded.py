"""The players whose rows a transaction has loaded."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

import sqlalchemy as sa

from core.storage.rows import Account, Game, PlayerRow
from core.storage.schema import games, seats
from core.storage.statements import IDS, Query, game_from, padded, row_from

R = TypeVar("R", bound=PlayerRow)

_OPEN_GAMES = (
    sa.select(games, seats)
    .join_from(seats, games)
    .where(seats.c.user_id.in_(IDS), seats.c.open_as.is_not(None))
)


@cache
def _rows_of(table: sa.Table, *, lock: bool) -> Query:
    query = sa.select(table).where(table.c.user_id.in_(IDS)).order_by(*table.primary_key)
    return query.with_for_update() if lock else query


class LoadedPlayers:
    """The first use of a table reads it for every player loaded so far, in one statement.

    A writer locks each player's account, and that lock guards all their other rows.
    """

    def __init__(self, connection: sa.Connection, *, lock: bool) -> None:
        self._connection = connection
        self._lock = lock
        self._players: dict[int, dict[type, list[Any]]] = {}
        self._stored: dict[int, dict[str, object]] = {}  # each row's fields as saved, by its id()

    def load(self, user_ids: Iterable[int]) -> None:
        """Fetch these players' accounts. They are locked in order of id, to avoid deadlocks."""
        if new := [user_id for user_id in user_ids if user_id not in self._players]:
            self._players |= {user_id: {} for user_id in new}
            self._fetch(Account, new)

    def rows(self, kind: type[R], user_id: int) -> list[R]:
        if user_id not in self._players:
            self.load([user_id])
        if kind not in self._players[user_id]:
            self._fetch(kind, self._without(kind))
        return self._players[user_id][kind]

    def open_games(self, user_id: int) -> list[Game]:
        self.load([user_id])
        if Game not in self._players[user_id]:
            for values in self._select(Game, _OPEN_GAMES, self._without(Game)):
                self._players[values.user_id][Game].append(game_from(values))
        return self._players[user_id][Game]

    def add(self, row: PlayerRow) -> None:
        self.rows(type(row), row.user_id).append(row)
        self._stored[id(row)] = dict(vars(row))

    def forget(self, user_id: int) -> None:
        """Drop a player's rows, with any changes to them."""
        self._players.pop(user_id, None)

    def take_changed(self) -> Iterator[tuple[PlayerRow, list[str]]]:
        """The rows that have changed since they were loaded or last taken, and in which columns."""
        for tables in self._players.values():
            for kind, rows in tables.items():
                for row in rows if kind is not Game else ():
                    fields, stored = vars(row), self._stored[id(row)]
                    if fields != stored:
                        self._stored[id(row)] = dict(fields)
                        yield row, [name for name in fields if fields[name] != stored[name]]

    def _without(self, kind: type) -> list[int]:
        return [user_id for user_id, tables in self._players.items() if kind not in tables]

    def _fetch(self, kind: type[PlayerRow], user_ids: list[int]) -> None:
        query = _rows_of(kind.table, lock=self._lock and kind is Account)
        for values in self._select(kind, query, user_ids):
            self.add(row_from(kind, values))

    def _select(self, kind: type, query: Query, user_ids: list[int]) -> Iterable[Any]:
        for user_id in user_ids:
            self._players[user_id][kind] = []
        return self._connection.execute(query, {"ids": padded(user_ids)}).all()
