"""The one rule for saving: any row that a transaction has loaded or added is saved if it changes.

Writes wait for the end of the transaction, so that many players' moves share their statements.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from operator import attrgetter
from typing import Any, TypeAlias, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from core.storage.rows import Game, Query, Row, Seat, column_names, key_names, row_from
from core.storage.schema import games

R = TypeVar("R", bound=Row)
Values: TypeAlias = dict[str, Any]  # by column
Key: TypeAlias = tuple[sa.Table, tuple[Any, ...]]


class Misuse(Exception):
    """A use case did what its transaction does not allow, or cannot save. This is always a bug."""


class Change(IntEnum):
    """In the order in which they are made to a table, so that a unique value is freed first."""

    DELETE = auto()
    UPDATE = auto()
    INSERT = auto()
    UPSERT = auto()


@dataclass(eq=False)
class _Tracked:
    row: Row
    stored: Values  # as the database has it, or will once `waiting` is written
    waiting: Change | None = None

    def changes(self) -> Values:
        now = _values(self.row)
        return {name: now[name] for name in now if now[name] != self.stored[name]}


class TrackedRows:
    """A transaction's rows. Each is one object, however often and by whatever query it is read."""

    def __init__(self) -> None:
        self._latest: dict[Key, _Tracked] = {}
        self._all: list[_Tracked] = []
        self._unstored: list[_Tracked] = []  # defaults, and objects that `put` has replaced

    def track(self, row: R) -> R:
        """The object for a row that has just been read.

        One that was read before keeps its unsaved changes, and takes the other fields afresh.
        """
        known = self._latest.get(_key(row))
        if not known or not isinstance(known.row, type(row)):
            self._keep(_Tracked(row, _values(row)))
            return row
        if not known.waiting:
            vars(known.row).update(_values(row) | known.changes())
            known.stored = _values(row)
        return known.row

    def track_games(self, joined: Iterable[sa.Row[*tuple[Any, ...]]]) -> dict[int, Game]:
        """By id, from rows of `games` joined to all their `seats`."""
        found: dict[int, Game] = {}
        for values in joined:
            if values.id not in found:
                game = found[values.id] = self.track(row_from(Game, values))
                game.seats = [seat for seat in game.seats if self._waiting(seat) is Change.INSERT]
            if values.game_id:  # An empty lobby has no seat.
                seat = self.track(row_from(Seat, values[len(games.c) :]))
                if not self._waiting(seat):
                    insort(found[values.id].seats, seat, key=attrgetter("position"))
        return found

    def watch(self, default: R) -> R:
        """A stand-in for a row that is not stored. It must be added before it is changed."""
        self._unstored.append(_Tracked(default, _values(default)))
        return default

    def ask_for(self, change: Change, row: Row) -> None:
        """An insert, an upsert or a deletion. It replaces any that waits for the same key."""
        self._unstored = [each for each in self._unstored if each.row is not row]
        if earlier := self._latest.get(_key(row)):
            if earlier.row is row:
                earlier.waiting = change
                return
            if change is earlier.waiting is Change.INSERT:
                raise Misuse(f"Two rows of {row.table} with one key were added.")
            self._all.remove(earlier)
            self.watch(earlier.row)
        self._keep(_Tracked(row, _values(row), change))

    def changed(self) -> list[Row]:
        return [each.row for each in (*self._all, *self._unstored) if each.changes()]

    def clear(self) -> None:
        self._latest, self._all, self._unstored = {}, [], []

    def save(self, connection: sa.Connection) -> None:
        """One statement for each table, kind of change and set of columns."""
        self._refuse_to_lose_changes()
        groups: defaultdict[tuple[sa.Table, Change, tuple[str, ...]], list[Values]]
        groups = defaultdict(list)
        for each in self._all:
            table, values = each.row.table, _values(each.row)
            where = {f"key_{name}": each.stored[name] for name in key_names(table)}
            if each.waiting:
                groups[table, each.waiting, ()].append(
                    where if each.waiting is Change.DELETE else values
                )
            elif values != each.stored:
                changes = each.changes()
                groups[table, Change.UPDATE, tuple(changes)].append(where | changes)
            each.stored, each.waiting = values, None
        for group in sorted(groups, key=lambda group: (_depth(group[0]), group[1])):
            connection.execute(_statement(*group[:2], connection.dialect.name), groups[group])

    def _refuse_to_lose_changes(self) -> None:
        for each in self._unstored:
            if each.changes():
                raise Misuse(f"A row of {each.row.table} was changed, but is not the stored one.")
        held = (seat for each in self._all if isinstance(each.row, Game) for seat in each.row.seats)
        if {*map(id, held)} - {id(each.row) for each in self._all}:
            raise Misuse("A game has a seat that was never added.")

    def _waiting(self, row: Row) -> Change | None:
        known = self._latest.get(_key(row))
        return known.waiting if known else None

    def _keep(self, tracked: _Tracked) -> None:
        self._latest[_key(tracked.row)] = tracked
        self._all.append(tracked)


@cache
def upsert(table: sa.Table, dialect: str, source: Query | None = None) -> sa.Insert:
    """Inserts rows, or those of `source`, and updates any whose primary key is there already."""
    statement = (sqlite.insert if dialect == "sqlite" else postgresql.insert)(table)
    if source is not None:
        statement = statement.from_select(column_names(table), source)
    keys = key_names(table)
    values = {name: statement.excluded[name] for name in column_names(table) if name not in keys}
    return statement.on_conflict_do_update(index_elements=keys, set_=values)


def _statement(table: sa.Table, change: Change, dialect: str) -> sa.Executable:
    has_key = [column == sa.bindparam(f"key_{column.name}") for column in table.primary_key]
    match change:
        case Change.DELETE:
            return table.delete().where(*has_key)
        case Change.UPDATE:
            return table.update().where(*has_key)
        case Change.INSERT:
            return table.insert()
        case Change.UPSERT:
            return upsert(table, dialect)


def _values(row: Row) -> Values:
    return {name: getattr(row, name) for name in column_names(row.table)}


def _key(row: Row) -> Key:
    return row.table, tuple(getattr(row, name) for name in key_names(row.table))


def _depth(table: sa.Table) -> int:
    """More than that of any table that it points to, so that parents are written first."""
    return 1 + max((_depth(key.column.table) for key in table.foreign_keys), default=0)
