"""Duels, their ratings, and each pair's daily limits."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import columns, create_table, link

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    create_table(
        "duels",
        "id",
        *columns("id due_at channel_id"),
        *columns("stage", sa.Text),
        *columns("secret", sa.LargeBinary),
        *columns("is_rated", sa.Boolean),
        *columns("guild_id message_id invited_id", nullable=True),
        *columns("accepted_at ended_at rematch_id", nullable=True),
        *columns("invited_name", sa.Text, nullable=True),
    )
    named = sa.text("invited_id IS NOT NULL")
    op.create_index(
        "duels_invited", "duels", ["invited_id"], sqlite_where=named, postgresql_where=named
    )
    create_table(
        "duel_sides",
        "duel_id position",
        *columns("duel_id position"),
        *columns("user_id game_id score number", nullable=True),
        *columns("result", sa.Text, nullable=True),
        *columns("rating deviation new_rating", sa.Double, nullable=True),
        link("duel_sides", "duel_id", "duels", "id"),
        link("duel_sides", "user_id", "players", on_delete="SET NULL"),
        link("duel_sides", "game_id", "games", "id", on_delete="SET NULL"),
    )
    op.create_index("duel_sides_player", "duel_sides", ["user_id", "number"], unique=True)
    op.create_index("duel_sides_game", "duel_sides", ["game_id"], unique=True)
    create_table(
        "duel_ratings",
        "user_id",
        *columns("user_id rated_at wins draws losses"),
        *columns("value deviation volatility", sa.Double),
        link("duel_ratings", "user_id", "players"),
    )
    create_table("duel_pairs", "id", *columns("id quiet_until day duels"))
