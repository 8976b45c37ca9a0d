"""Shorthands for the migrations after the first. Released ones rely on them: add, never alter."""

import logging
from typing import Any

import sqlalchemy as sa
from alembic import op

log = logging.getLogger("migrations")

BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MAX_CENTS = 10**18


def is_sqlite() -> bool:
    return op.get_bind().dialect.name == "sqlite"


def columns(names: str, type_: Any = BIG, *, nullable: bool = False) -> list[sa.Column[Any]]:
    """One for each of the names, which are separated by spaces."""
    return [
        sa.Column(name, type_, nullable=nullable, autoincrement=False) for name in names.split()
    ]


def cents_checks(
    table: str, column: str, least: int = 0, *, nullable: bool = False
) -> dict[str, str]:
    """The tests that keep a column to whole cents, by the constraint's name."""
    checks = {f"ck_{table}_{column}_range": f"{column} BETWEEN {least} AND {MAX_CENTS}"}
    if is_sqlite():
        whole = "IN ('integer', 'null')" if nullable else "= 'integer'"
        checks[f"ck_{table}_{column}_whole"] = f"typeof({column}) {whole}"
    return checks


def cents(table: str, column: str, least: int = 0) -> list[sa.schema.SchemaItem]:
    checks = cents_checks(table, column, least).items()
    return [*columns(column), *(sa.CheckConstraint(test, name) for name, test in checks)]


def link(
    table: str, names: str, parent: str, targets: str = "", on_delete: str = "CASCADE"
) -> sa.ForeignKeyConstraint:
    """A foreign key. Without `targets`, the parent's columns have the same names."""
    own, theirs = names.split(), [f"{parent}.{name}" for name in (targets or names).split()]
    return sa.ForeignKeyConstraint(own, theirs, f"fk_{table}_{own[0]}", ondelete=on_delete)


def create_table(name: str, key: str, *items: sa.schema.SchemaItem) -> None:
    """List the key's columns first, or SQLite 3.40's integrity check reports false damage."""
    primary_key = sa.PrimaryKeyConstraint(*key.split(), name=f"pk_{name}")
    op.create_table(name, *items, primary_key, sqlite_with_rowid=" " not in key)


def create_guard(name: str, event: str, refused: str) -> None:
    """A trigger that refuses an event whenever the SQL test `refused` holds."""
    trigger = f"CREATE TRIGGER {name} BEFORE {event} FOR EACH ROW"
    if is_sqlite():
        op.execute(f"{trigger} WHEN {refused} BEGIN SELECT RAISE(ABORT, '{name}'); END")
        return
    op.execute(
        f"""CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF {refused} THEN RAISE integrity_constraint_violation USING MESSAGE = '{name}'; END IF;
            RETURN COALESCE(NEW, OLD);
        END $$"""
    )
    op.execute(f"{trigger} EXECUTE FUNCTION {name}()")


def drop_guard(name: str) -> None:
    op.execute(f"DROP TRIGGER {name}" if is_sqlite() else f"DROP FUNCTION {name} CASCADE")


def has_players() -> bool:
    return op.get_bind().execute(sa.text("SELECT 1 FROM players LIMIT 1")).first() is not None
