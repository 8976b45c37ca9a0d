"""Each day's deal, and where its results were shared."""

import sqlalchemy as sa

from core.storage.columns import Big, key, link, optional, required
from core.storage.schema import metadata

dailies = sa.Table(
    "dailies", metadata, key("day"), *required(sa.LargeBinary, "secret"), *optional(Big, "par")
)

daily_shares = sa.Table(
    "daily_shares",
    metadata,
    link("user_id", "players.user_id", primary_key=True),
    key("day"),
    key("place_id"),  # a server, or else a private channel
    sqlite_with_rowid=False,
)
