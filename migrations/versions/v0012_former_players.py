"""The places that players leave behind in days, weeks and seasons that have ended."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import columns, create_table, link

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    create_table(
        "vacated_places",
        "board scope number",
        *columns("board", sa.Text),
        *columns("scope number value"),
        *columns("user_id", nullable=True),
        link("vacated_places", "user_id", "players", on_delete="SET NULL"),
    )
    op.create_index("vacated_places_of_player", "vacated_places", ["user_id"])
    create_table(
        "former_leaders",
        "economy scope season number",
        *columns("economy scope season number value ended_at"),
    )
