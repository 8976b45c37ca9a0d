"""Shorthands for declaring tables. Money is cents, times are Unix seconds, days are UTC days."""

from typing import Any

import sqlalchemy as sa

# SQLite's INTEGER has 64 bits too, and as a primary key it needs no index of its own.
Big = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MAX_CENTS = 10**18


def key(name: str, type_: Any = Big) -> sa.Column[Any]:
    return sa.Column(name, type_, primary_key=True, autoincrement=False)


def required(type_: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, type_, nullable=False) for name in names]


def optional(type_: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, type_) for name in names]


def cents(name: str, least: int = 0, *, nullable: bool = False) -> list[sa.schema.SchemaItem]:
    # SQLite would store 1.5 in an integer column.
    is_whole = f"typeof({name}) " + ("IN ('integer', 'null')" if nullable else "= 'integer'")
    return [
        sa.Column(name, Big, nullable=nullable),
        sa.CheckConstraint(f"{name} BETWEEN {least} AND {MAX_CENTS}", name=f"{name}_range"),
        sa.CheckConstraint(is_whole, name=f"{name}_whole").ddl_if("sqlite"),
    ]


def link(name: str, target: str, on_delete: str = "CASCADE", **options: Any) -> sa.Column[Any]:
    foreign_key = sa.ForeignKey(target, ondelete=on_delete)
    return sa.Column(name, Big, foreign_key, autoincrement=False, **options)


def belongs_to(parent: sa.Table) -> sa.ForeignKeyConstraint:
    """The row repeats its parent's primary key, and is deleted with it."""
    columns = list(parent.primary_key)
    return sa.ForeignKeyConstraint([each.name for each in columns], columns, ondelete="CASCADE")


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    test = sa.text(where)
    return sa.Index(name, *columns, unique=unique, sqlite_where=test, postgresql_where=test)
