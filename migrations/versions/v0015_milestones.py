"""Milestones, what each game lost to mistakes, and a queue of the histories to go through."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import columns, create_table, link

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("seats", *columns("lost", nullable=True))
    create_table(
        "progress",
        "user_id track",
        *columns("user_id"),
        *columns("track", sa.Text),
        *columns("value"),
        link("progress", "user_id", "players"),
    )
    create_table(
        "milestones",
        "user_id track target",
        *columns("user_id"),
        *columns("track", sa.Text),
        *columns("target earned_at"),
        *columns("game_id", nullable=True),
        *columns("is_new", sa.Boolean),
        link("milestones", "user_id", "players"),
    )
    create_table(
        "recounts", "user_id", *columns("user_id done"), link("recounts", "user_id", "players")
    )
    op.execute(
        """INSERT INTO recounts (user_id, done)
        SELECT user_id, 0 FROM players WHERE games > 0 AND NOT erasing"""
    )
