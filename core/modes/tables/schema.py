"""What a round at a table stores beyond its game and seats."""

from dataclasses import dataclass, field

import sqlalchemy as sa

from core.storage.rows import Row
from core.storage.schema import Big, belongs_to, key, link, metadata, optional, required, seats

table_rounds = sa.Table(
    "table_rounds",
    metadata,
    link("game_id", "games.id", primary_key=True),
    link("host_id", "players.user_id", "SET NULL"),
    *required(Big, "guild_id", "channel_id", "economy", "version"),
    *optional(Big, "deal_at", "message_id", "previous_id", "next_id", "sitting"),
    *optional(sa.LargeBinary, "next_secret"),
    sa.Column("cut_short", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("season", Big, nullable=False, server_default="0"),
    sa.Index("table_rounds_host", "host_id"),
    sa.Index("table_rounds_sitting", "sitting"),
)

# No foreign key to players: opening a table opens no account.
table_lobbies = sa.Table(
    "table_lobbies",
    metadata,
    link("game_id", "table_rounds.game_id", primary_key=True),
    *optional(Big, "opener_id", "host_id"),
    *optional(sa.Text, "host_name"),
    sa.Index("table_lobbies_one_each", "opener_id", unique=True),
)

table_turns = sa.Table(
    "table_turns",
    metadata,
    key("game_id"),
    key("position"),
    *required(sa.Text, "phrase"),
    *optional(Big, "idle_at", "refund_at", "hit_at"),
    belongs_to(seats),
    sqlite_with_rowid=False,
)


@dataclass
class TableRound(Row):
    """Where a round is shown. `version` grows with every change, from round to round."""

    table = table_rounds

    game_id: int
    host_id: int | None  # who was its host when the lobby ended, if they have an account
    guild_id: int
    channel_id: int
    economy: int
    sitting: int  # the same for all its rounds; a new one takes its first round's id
    version: int = 0
    deal_at: int | None = None  # while it is a lobby
    message_id: int | None = None
    previous_id: int | None = None
    next_id: int | None = None
    next_secret: bytes | None = field(default=None, repr=False)  # until the next round takes it
    cut_short: bool = False  # A season's end closed its lobby, or held its hands.
    season: int = 0  # how many of its economy's seasons had ended when it opened


@dataclass
class Lobby(Row):
    """Who may deal a round early. It is deleted at the deal."""

    table = table_lobbies

    game_id: int
    opener_id: int | None
    host_id: int | None
    host_name: str | None


@dataclass
class Turn(Row):
    """A seat that has yet to finish its hand. Once dealt, it has `idle_at` or `refund_at`."""

    table = table_turns

    game_id: int
    position: int
    phrase: str  # the player's, from joining until the deal
    idle_at: int | None = None  # when the table holds for them, if their hand has been shown
    refund_at: int | None = None  # when the round is called off, if their hand is still not shown
    hit_at: int | None = None  # their last Hit, in milliseconds by Discord's clock
