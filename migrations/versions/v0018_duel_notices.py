"""A duel's notices and unseen results, and what the rating board asks of a player."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import BIG, columns

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    for column in (
        *columns("notice_at first_done", nullable=True),
        *columns("both_placed has_bot", sa.Boolean, nullable=True),
    ):
        op.add_column("duels", column)
    op.add_column("duel_sides", *columns("unseen_since", nullable=True))
    _index_where_set("duels_untold", "duels", "notice_at")
    _index_where_set("duel_sides_unseen", "duel_sides", "user_id", "unseen_since")

    op.add_column("duel_ratings", sa.Column("opponents", BIG, nullable=False, server_default="0"))
    op.add_column(
        "duel_ratings", sa.Column("is_idle", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute(
        """UPDATE duel_ratings SET opponents = (
            SELECT COUNT(DISTINCT other.user_id) FROM duel_sides mine JOIN duel_sides other
            ON other.duel_id = mine.duel_id AND other.position <> mine.position
            WHERE mine.user_id = duel_ratings.user_id AND mine.number IS NOT NULL
        )"""
    )
    op.execute(
        """INSERT INTO timers (name, subject, due_at, failures)
        SELECT 'duel.idle', user_id, rated_at + 90 * 86400, 0 FROM duel_ratings"""
    )


def _index_where_set(name: str, table: str, *names: str) -> None:
    is_set = sa.text(f"{names[-1]} IS NOT NULL")
    op.create_index(name, table, names, sqlite_where=is_set, postgresql_where=is_set)
