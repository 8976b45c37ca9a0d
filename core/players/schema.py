"""What is stored of people who have no account: before their first game, and after a deletion."""

from dataclasses import dataclass, field

import sqlalchemy as sa

from core.shuffle import new_secret
from core.storage.columns import Big, key, optional, required
from core.storage.rows import PlayerRow, Row
from core.storage.schema import metadata

visitors = sa.Table(
    "visitors",
    metadata,
    key("user_id"),
    *required(sa.Text, "phrase"),
    *required(sa.Boolean, "hidden"),
    *required(sa.LargeBinary, "next_secret"),
)

# All that outlives a deletion: a keyed hash, and the waits that deleting must not skip.
tombstones = sa.Table(
    "tombstones",
    metadata,
    key("digest", sa.Text),
    *required(Big, "expires_at"),
    *optional(Big, "rebought_at", "daily_day", "round_day", "rounds"),
    sa.Index("tombstones_due", "expires_at"),
)


@dataclass
class Visitor(PlayerRow):
    """The start of an account, for someone who has used /fairness or hidden, but not played."""

    table = visitors

    user_id: int
    phrase: str = ""
    hidden: bool = False
    next_secret: bytes = field(default_factory=new_secret, repr=False)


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
