"""Writes that wait for the end of a transaction, so that many players' moves share statements."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, auto
from functools import cache, lru_cache
from operator import attrgetter

import sqlalchemy as sa

from core.storage import statements
from core.storage.rows import Row
from core.storage.statements import column_names, key_names


class Change(IntEnum):
    """In the order in which they are made to a table, so that a unique value is freed first."""

    DELETE = auto()
    UPDATE = auto()
    INSERT = auto()
    UPSERT = auto()


def write_all(
    connection: sa.Connection,
    changes: Iterable[tuple[Change, Row]],
    changed_columns: Mapping[sa.Table, set[str]],
) -> None:
    """Write each row once, as it now stands, with one statement for each table and change.

    An update sets only the `changed_columns` of a table that is listed there.
    """
    latest: dict[tuple[object, ...], tuple[Change, Row]] = {}
    for change, row in changes:
        key = row.table, _key_of(row.table)(row)
        is_unwritten = change is Change.UPDATE and key in latest
        latest[key] = latest[key][0] if is_unwritten else change, row

    groups = defaultdict(list)
    for change, row in latest.values():
        groups[row.table, change].append(row)
    for table, change in sorted(groups, key=lambda group: (_depth(group[0]), group[1])):
        rows = groups[table, change]
        columns = frozenset(column_names(table))
        if change is Change.UPDATE:
            changing = columns - {*key_names(table), *rows[0].fixed}
            columns = frozenset(changed_columns.get(table, changing))
        sql, fields = _compile(table, change, columns, connection.dialect)
        values = [tuple([getattr(row, field) for field in fields]) for row in rows]
        connection.exec_driver_sql(sql, values)


@lru_cache(200)
def _compile(
    table: sa.Table, change: Change, columns: frozenset[str], dialect: sa.Dialect
) -> tuple[str, list[str]]:
    """The SQL, and the field for each of its parameters.

    The drivers take every field as it is. Passing a row through SQLAlchemy's types would take
    longer than storing it.
    """
    statement = _statement(table, change, dialect.name)
    compiled = statement.compile(dialect=dialect, column_keys=list(columns), for_executemany=True)
    return compiled.string, [name.removeprefix("key_") for name in compiled.positiontup or ()]


@cache
def _key_of(table: sa.Table) -> Callable[[Row], object]:
    return attrgetter(*key_names(table))


def _statement(table: sa.Table, change: Change, dialect: str) -> sa.UpdateBase:
    match change:
        case Change.DELETE:
            return statements.delete(table)
        case Change.UPDATE:
            return statements.update(table)
        case Change.INSERT:
            return statements.insert(table)
        case Change.UPSERT:
            return statements.upsert(table, dialect)


@cache
def _depth(table: sa.Table) -> int:
    """More than that of any table that it points to."""
    return 1 + max((_depth(key.column.table) for key in table.foreign_keys), default=0)
