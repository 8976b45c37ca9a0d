"""What a round at a table stores beyond its game and seats."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.storage.columns import Big, belongs_to, key, link, optional, required
from core.storage.rows import Row
from core.storage.schema import metadata, seats

table_rounds = sa.Table(
    "table_rounds",
    metadata,
    link("game_id", "games.id", primary_key=True),
    link("host_id", "players.user_id", "SET NULL"),
    *required(Big, "guild_id", "channel_id", "economy", "version"),
    *optional(Big, "deal_at", "message_id", "previous_id", "next_id"),
    sa.Index("table_rounds_host", "host_id"),
)

table_turns = sa.Table(
    "table_turns",
    metadata,
    key("game_id"),
    key("position"),
    *required(sa.Text, "phrase"),
    *optional(Big, "idle_at"),
    belongs_to(seats),
    sqlite_with_rowid=False,
)


@dataclass
class TableRound(Row):
    """Where a round is shown. `version` grows with every change, from round to round."""

    table = table_rounds

    game_id: int
    host_id: int | None
    guild_id: int
    channel_id: int
    economy: int
    version: int = 0
    deal_at: int | None = None  # while it is a lobby
    message_id: int | None = None
    previous_id: int | None = None
    next_id: int | None = None


@dataclass
class Turn(Row):
    """A seat that has yet to finish its hand."""

    table = table_turns

    game_id: int
    position: int
    phrase: str  # the player's, from joining until the deal
    idle_at: int | None = None  # when the table holds for them, once dealt
