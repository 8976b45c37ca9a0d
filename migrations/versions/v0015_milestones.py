"""Milestones, what each game lost to mistakes, and a queue of the histories to go through."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import columns, create_table, link

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    for column in columns("mistakes lost", nullable=True):
        op.add_column("seats", column)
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
    _learned_mistakes()


def _learned_mistakes() -> None:
    """No game records these, so they are counted from the drills that are still kept."""
    learned = "FROM mistakes WHERE days_right >= 2 GROUP BY user_id"
    op.execute(
        f"""INSERT INTO progress (user_id, track, value)
        SELECT user_id, 'learned', COUNT(*) {learned}"""
    )
    for target in (1, 10, 50):
        op.execute(
            f"""INSERT INTO milestones (user_id, track, target, earned_at, is_new)
            SELECT user_id, 'learned', {target}, MAX(drilled_day) * 86400, TRUE {learned}
            HAVING COUNT(*) >= {target}"""
        )
