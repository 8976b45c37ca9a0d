"""Writes that wait for the end of a transaction, so that many players' moves share statements."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, auto
from functools import cache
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
        names = _parameters(type(rows[0]), change, changed_columns.get(table))
        values = [{name: fields[of] for name, of in names} for fields in map(vars, rows)]
        connection.execute(_statement(connection, table, change), values)


def _parameters(kind: type[Row], change: Change, changed: set[str] | None) -> list[tuple[str, str]]:
    """Each parameter of the statement, with the field that fills it."""
    columns, keys = column_names(kind.table), key_names(kind.table)
    if change in (Change.INSERT, Change.UPSERT):
        return [(name, name) for name in columns]
    changing = changed or {*columns} - {*keys, *kind.fixed}
    updated = [(name, name) for name in columns if name in changing and change is Change.UPDATE]
    return [(f"key_{name}", name) for name in keys] + updated


@cache
def _key_of(table: sa.Table) -> Callable[[Row], object]:
    return attrgetter(*key_names(table))


def _statement(connection: sa.Connection, table: sa.Table, change: Change) -> sa.Executable:
    match change:
        case Change.DELETE:
            return statements.delete(table)
        case Change.UPDATE:
            return statements.update(table)
        case Change.INSERT:
            return statements.insert(table)
        case Change.UPSERT:
            return statements.upsert(table, connection.dialect.name)


@cache
def _depth(table: sa.Table) -> int:
    """More than that of any table that it points to."""
    return 1 + max((_depth(key.column.table) for key in table.foreign_keys), default=0)
