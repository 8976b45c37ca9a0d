"""Between row objects and SQL. Each statement is built once."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import cycle, islice
from typing import Any, TypeAlias, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from core.storage.rows import Game, Row, Seat
from core.storage.schema import games

R = TypeVar("R", bound=Row)
Query: TypeAlias = sa.Select[*tuple[Any, ...]]

IDS: sa.BindParameter[list[int]] = sa.bindparam("ids", expanding=True)


def padded(ids: Collection[int]) -> list[int]:
    """A value for IDS, repeated up to a power of two: a driver keeps a statement for each size."""
    size = 1 << (len(ids) - 1).bit_length()
    return list(islice(cycle(ids), size))


@cache
def column_names(table: sa.Table) -> list[str]:
    return [str(name) for name in table.c.keys()]  # noqa: SIM118 (iterating gives columns)


@cache
def key_names(table: sa.Table) -> list[str]:
    return [str(column.name) for column in table.primary_key]


def row_from(kind: type[R], values: Iterable[Any]) -> R:
    """`values` start with the table's columns, in order."""
    return kind(**dict(zip(column_names(kind.table), values, strict=False)))


def game_from(values: Sequence[Any]) -> Game:
    """The game in a row of `games` joined to `seats`, with that row's seat."""
    game, seat = row_from(Game, values), row_from(Seat, values[len(games.c) :])
    game.seats = [seat] if seat.game_id else []
    return game


def _has_key(table: sa.Table) -> list[sa.ColumnElement[bool]]:
    return [column == sa.bindparam(f"key_{column.name}") for column in table.primary_key]


@cache
def insert(table: sa.Table) -> sa.Insert:
    return table.insert()


@cache
def update(table: sa.Table) -> sa.Update:
    """Takes the primary key as `key_<column>`, as `delete` does."""
    return table.update().where(*_has_key(table))


@cache
def delete(table: sa.Table) -> sa.Delete:
    return table.delete().where(*_has_key(table))


@cache
def upsert(table: sa.Table, dialect: str, source: Query | None = None) -> sa.Insert:
    """Inserts rows, or those of `source`, and updates any whose primary key is there already."""
    statement: Any = (sqlite if dialect == "sqlite" else postgresql).insert(table)
    if source is not None:
        statement = statement.from_select(column_names(table), source)
    keys = key_names(table)
    values = {name: statement.excluded[name] for name in column_names(table) if name not in keys}
    whole: sa.Insert = statement.on_conflict_do_update(index_elements=keys, set_=values)
    return whole
