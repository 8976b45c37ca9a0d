"""Every hint, mistakes for drills, and a queue of the players to regrade under the new rule."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import columns, create_table, link

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("seats", sa.Column("hints", sa.Text))
    op.execute("DROP INDEX seats_ungraded")
    op.execute("CREATE INDEX seats_ungraded ON seats (number) WHERE ungraded")
    op.execute("CREATE INDEX seats_scored ON seats (user_id, game_id) WHERE score IS NOT NULL")
    create_table(
        "gradebooks",
        "user_id topic",
        *columns("user_id"),
        *columns("topic grades", sa.Text),
        link("gradebooks", "user_id", "players"),
    )
    create_table(
        "mistakes",
        "user_id topic position",
        *columns("user_id"),
        *columns("topic position move", sa.Text),
        *columns("cost made_at days_right"),
        *columns("game_id drilled_day", nullable=True),
        link("mistakes", "user_id", "players"),
    )
    create_table(
        "ungradable", "game_id", *columns("game_id"), link("ungradable", "game_id", "games", "id")
    )
    create_table("regrades", "user_id", *columns("user_id"), link("regrades", "user_id", "players"))
    op.execute("INSERT INTO regrades (user_id) SELECT user_id FROM players WHERE games > 0")
