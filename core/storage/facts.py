"""A few named values that belong to the whole installation."""

import sqlalchemy as sa

from core.storage.schema import facts
from core.storage.tx import Tx


def get_fact(tx: Tx, name: str) -> str | None:
    value: str | None = tx.query(sa.select(facts.c.value).where(facts.c.name == name)).scalar()
    return value


def set_fact(tx: Tx, name: str, value: str, *, replace: bool = True) -> None:
    """Without `replace`, a value that another process has just set is a clash, and is kept."""
    if replace:
        tx.execute(facts.delete().where(facts.c.name == name))
    tx.execute(facts.insert().values(name=name, value=value))
