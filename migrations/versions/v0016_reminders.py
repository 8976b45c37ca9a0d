"""Reminders by DM."""

import sqlalchemy as sa

from migrations.helpers import columns, create_table, link

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    create_table(
        "reminders",
        "user_id",
        *columns("user_id"),
        *columns("state locale", sa.Text),
        *columns("hour last_day last_duel_game unanswered"),
        *columns("sent_at told_at", nullable=True),
        link("reminders", "user_id", "players"),
    )
