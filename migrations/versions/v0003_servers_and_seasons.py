"""Servers' settings, bans and admin actions, and the leaders of every season."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import BIG, cents, columns, create_table, link

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _servers()
    _seasons()
    for name in ("season", "round_day", "rounds"):
        op.add_column("wallets", sa.Column(name, BIG, nullable=False, server_default="0"))
    op.add_column("wallets", sa.Column("season_result", BIG))
    for column in columns("round_day rounds", nullable=True):
        op.add_column("tombstones", column)


def _servers() -> None:
    create_table(
        "servers",
        "guild_id",
        *columns("guild_id daily_rounds"),
        *columns("is_own", sa.Boolean),
        *cents("servers", "start", 1),
        *columns("season", sa.Text),
        *columns("table_limit channel_id prize_role_id", nullable=True),
        *columns("language", sa.Text, nullable=True),
    )
    create_table("bans", "user_id guild_id", *columns("user_id guild_id"))
    op.create_index("bans_of_server", "bans", ["guild_id"])
    create_table(
        "admin_actions",
        "guild_id number",
        *columns("guild_id number at"),
        *columns("kind details", sa.Text),
        *columns("admin_id member_id entry", nullable=True),
        *columns("admin_name member_name", sa.Text, nullable=True),
        link("admin_actions", "guild_id", "servers"),
    )
    op.create_index("admin_actions_by", "admin_actions", ["admin_id"])
    op.create_index("admin_actions_about", "admin_actions", ["member_id"])


def _seasons() -> None:
    create_table(
        "season_ends",
        "economy",
        *columns("economy season at"),
        *columns("reached", nullable=True),
    )
    create_table(
        "season_leaders",
        "economy scope season user_id",
        *columns("economy scope season user_id value ended_at"),
        link("season_leaders", "user_id", "players"),
    )
    op.create_index("season_leaders_of_player", "season_leaders", ["user_id"])
    own = sa.text("economy > 0")
    op.create_index(
        "wallets_of_server",
        "wallets",
        ["economy", "user_id"],
        sqlite_where=own,
        postgresql_where=own,
    )
    # Until now only the last season's leaders were kept, as standings. It becomes season 0.
    op.execute(
        """INSERT INTO season_leaders (economy, scope, season, user_id, value, ended_at)
        SELECT 0, scope, 0, user_id, value, COALESCE((
            SELECT MAX(at) FROM ledger WHERE user_id = standings.user_id AND kind = 'season'
        ), 0) FROM standings WHERE board = 'season'"""
    )
    op.execute("DELETE FROM standings WHERE board = 'season'")
