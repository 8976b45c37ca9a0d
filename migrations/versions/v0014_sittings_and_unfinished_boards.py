"""A table's rounds know their season, and a player's unfinished boards are counted."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import BIG

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    _seasons_at_tables()
    _unfinished_boards()


def _seasons_at_tables() -> None:
    cut_short = sa.Column("cut_short", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("table_rounds", cut_short)
    op.add_column("table_rounds", sa.Column("season", BIG, nullable=False, server_default="0"))
    # Only a table's newest round is ever asked whether its season has ended.
    op.execute(
        """UPDATE table_rounds SET season = COALESCE((
            SELECT season_ends.season FROM season_ends, games
            WHERE season_ends.economy = table_rounds.economy
            AND games.id = table_rounds.game_id AND games.started_at > season_ends.at
        ), 0) WHERE next_id IS NULL"""
    )


def _unfinished_boards() -> None:
    column = sa.Column("solitaire_unfinished", BIG, nullable=False, server_default="0")
    op.add_column("players", column)
    database = op.get_bind()
    counts = sa.text(
        """SELECT user_id, COUNT(*) AS boards FROM games JOIN seats ON game_id = id
        WHERE state = 'closed' AND kind IN ('solitaire', 'daily') GROUP BY user_id"""
    )
    if rows := [dict(row) for row in database.execute(counts).mappings()]:
        update = "UPDATE players SET solitaire_unfinished = :boards WHERE user_id = :user_id"
        database.execute(sa.text(update), rows)
