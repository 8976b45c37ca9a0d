"""Milestones. Each is a target on a track, which is one number that a player's games move.

A track moves by the same rule during play, when an old history is recounted, and in the audit.
"""

import sqlalchemy as sa

from core.storage.rows import Json
from core.storage.schema import Big, key, link, metadata, optional, required
from core.storage.transactions import Reader

progress = sa.Table(
    "progress",
    metadata,
    link("user_id", "players.user_id", primary_key=True),
    key("track", sa.Text),
    *required(Big, "value"),
    sqlite_with_rowid=False,
)

milestones = sa.Table(
    "milestones",
    metadata,
    link("user_id", "players.user_id", primary_key=True),
    key("track", sa.Text),
    key("target"),
    *required(Big, "earned_at"),
    *optional(Big, "game_id"),
    *required(sa.Boolean, "is_new"),
    sqlite_with_rowid=False,
)

recounts = sa.Table(
    "recounts",
    metadata,
    link("user_id", "players.user_id", primary_key=True),
    *required(Big, "done"),
)


def export(tx: Reader, user_id: int) -> Json:
    return {}
