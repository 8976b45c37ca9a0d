"""Solitaire against a rival."""

import sqlalchemy as sa

from migrations.helpers import columns, create_table, link

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    create_table(
        "rival_games",
        "game_id",
        *columns("game_id"),
        *columns("rival", sa.Text),
        *columns("is_shared", sa.Boolean),
        *columns("moves", sa.Text, nullable=True),
        link("rival_games", "game_id", "games", "id"),
    )
