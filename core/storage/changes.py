"""Writes that wait for the end of a transaction, so that many players' moves share statements."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import cache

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


def write_all(connection: sa.Connection, changes: Iterable[tuple[Change, Row]]) -> None:
    """Write each row once, as it now stands, with one statement for each table and change."""
    latest: dict[tuple[object, ...], tuple[Change, Row]] = {}
    for change, row in changes:
        key = (row.table, *(getattr(row, name) for name in key_names(row.table)))
        is_unwritten = change is Change.UPDATE and key in latest
        latest[key] = latest[key][0] if is_unwritten else change, row

    groups = defaultdict(list)
    for change, row in latest.values():
        groups[row.table, change].append(_values(change, row))
    for table, change in sorted(groups, key=lambda group: (_depth(group[0]), group[1])):
        connection.execute(_statement(connection, table, change), groups[table, change])


def _values(change: Change, row: Row) -> dict[str, object]:
    fields = vars(row)
    values = {name: fields[name] for name in column_names(row.table)}
    if change in (Change.INSERT, Change.UPSERT):
        return values
    key = {f"key_{name}": values.pop(name) for name in key_names(row.table)}
    return key if change is Change.DELETE else key | values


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
