"""A server's settings, its bans, and the record of its admins' actions."""

from dataclasses import dataclass
from enum import StrEnum

import sqlalchemy as sa

from core.money import STARTING_BANKROLL
from core.storage.rows import PlayerRow, Row
from core.storage.schema import Big, cents, key, link, metadata, optional, required

PRIZE = "card_room.prize"  # a timer that moves the prize role, whose subject is the server

servers = sa.Table(
    "servers",
    metadata,
    key("guild_id"),
    *required(Big, "daily_rounds"),
    *required(sa.Boolean, "is_own"),
    *cents("start", 1),
    *required(sa.Text, "season"),
    *optional(Big, "table_limit", "channel_id", "prize_role_id"),
    *optional(sa.Text, "language"),
)

# No foreign key to players, because deleting their data must not lift a ban.
bans = sa.Table(
    "bans",
    metadata,
    key("user_id"),
    key("guild_id"),
    sa.Index("bans_of_server", "guild_id"),
    sqlite_with_rowid=False,
)

admin_actions = sa.Table(
    "admin_actions",
    metadata,
    link("guild_id", "servers.guild_id", primary_key=True),
    key("number"),
    *required(Big, "at"),
    *required(sa.Text, "kind", "details"),
    *optional(Big, "admin_id", "member_id", "entry"),
    *optional(sa.Text, "admin_name", "member_name"),
    sa.Index("admin_actions_by", "admin_id"),
    sa.Index("admin_actions_about", "member_id"),
    sqlite_with_rowid=False,
)


class SeasonLength(StrEnum):
    OFF = "off"
    WEEKLY = "weekly"
    MONTHLY = "monthly"


@dataclass
class Server(Row):
    """A server's settings. Those of its own economy are kept while it plays in the shared one."""

    table = servers

    guild_id: int
    is_own: bool = False  # whether new rounds are played in its own economy
    start: int = STARTING_BANKROLL
    table_limit: int | None = None  # None: the host's
    daily_rounds: int = 0  # for each member; 0 for no cap
    season: str = SeasonLength.OFF
    channel_id: int | None = None  # the card room
    prize_role_id: int | None = None
    language: str | None = None  # None: the server's locale in Discord


@dataclass
class Ban(PlayerRow):
    table = bans

    user_id: int
    guild_id: int


@dataclass
class AdminAction(Row):
    """A person's id and name become None when they delete their data."""

    table = admin_actions

    guild_id: int
    number: int
    at: int
    kind: str  # the subcommand
    details: str  # a JSON object
    admin_id: int | None
    admin_name: str | None
    member_id: int | None = None  # whom it was done to
    member_name: str | None = None
    entry: int | None = None  # the line that it added to the member's ledger
