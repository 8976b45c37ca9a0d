"""Tables get sittings, a host who needs no account, and turns that wait to be shown."""

import secrets

import sqlalchemy as sa
from alembic import op

from migrations.helpers import columns, create_table, link

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    _sittings()
    _lobbies()
    for column in columns("refund_at hit_at", nullable=True):
        op.add_column("table_turns", column)


def _sittings() -> None:
    op.add_column("table_rounds", *columns("sitting", nullable=True))
    op.add_column("table_rounds", *columns("next_secret", sa.LargeBinary, nullable=True))
    op.execute("UPDATE table_rounds SET sitting = COALESCE(message_id, game_id)")
    op.create_index("table_rounds_sitting", "table_rounds", ["sitting"])
    database = op.get_bind()
    newest = database.scalars(sa.text("SELECT game_id FROM table_rounds WHERE next_id IS NULL"))
    if rows := [{"id": game_id, "secret": secrets.token_bytes(32)} for game_id in newest.all()]:
        update = sa.text("UPDATE table_rounds SET next_secret = :secret WHERE game_id = :id")
        database.execute(update, rows)


def _lobbies() -> None:
    create_table(
        "table_lobbies",
        "game_id",
        *columns("game_id"),
        *columns("opener_id host_id", nullable=True),
        *columns("host_name", sa.Text, nullable=True),
        link("table_lobbies", "game_id", "table_rounds"),
    )
    op.create_index("table_lobbies_one_each", "table_lobbies", ["opener_id"], unique=True)
    op.execute(
        """INSERT INTO table_lobbies (game_id, host_id, host_name)
        SELECT game_id, host_id, name FROM table_rounds
        LEFT JOIN members ON user_id = host_id AND scope = guild_id WHERE deal_at IS NOT NULL"""
    )
    op.execute("UPDATE table_rounds SET host_id = NULL WHERE deal_at IS NOT NULL")
