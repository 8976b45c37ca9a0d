"""Each day's deal."""

import sqlalchemy as sa

from core.storage.columns import Big, key, optional, required
from core.storage.schema import metadata

dailies = sa.Table(
    "dailies", metadata, key("day"), *required(sa.LargeBinary, "secret"), *optional(Big, "par")
)
