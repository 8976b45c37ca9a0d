"""Named values that belong to the whole installation."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.storage.rows import Row
from core.storage.schema import properties
from core.storage.transactions import Reader


@dataclass
class Property(Row):
    table = properties

    name: str
    value: str


def get_property(tx: Reader, name: str) -> str | None:
    value: str | None = tx.query(sa.select(properties.c.value).filter_by(name=name)).scalar()
    return value
