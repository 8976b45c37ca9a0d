"""All that outlives a deletion: a keyed hash, and the waits that deleting must not skip."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.storage.columns import Big, key, optional, required
from core.storage.rows import Row
from core.storage.schema import metadata

tombstones = sa.Table(
    "tombstones",
    metadata,
    key("digest", sa.Text),
    *required(Big, "expires_at"),
    *optional(Big, "rebought_at", "daily_day", "round_day", "rounds"),
    sa.Index("tombstones_due", "expires_at"),
)


@dataclass
class Tombstone(Row):
    """One for each wallet that a deleted player had."""

    table = tombstones

    digest: str
    expires_at: int
    rebought_at: int | None
    daily_day: int | None
    round_day: int | None
    rounds: int | None
