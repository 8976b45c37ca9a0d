"""What has been announced in each card room, and who has its prize."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import columns, create_table, link

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    create_table(
        "announcements",
        "guild_id name",
        *columns("guild_id"),
        *columns("name", sa.Text),
        *columns("period"),
        *columns("tried_at", nullable=True),
        link("announcements", "guild_id", "servers"),
    )
    create_table(
        "awards",
        "guild_id user_id role_id",
        *columns("guild_id user_id role_id week"),
        *columns("stage", sa.Text),
        link("awards", "guild_id", "servers"),
    )
    op.create_index("awards_of_player", "awards", ["user_id"])
