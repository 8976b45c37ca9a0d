"""Posts and prizes get a lease apart from their timer, and a prize keeps Discord's refusal."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import columns

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("announcements", *columns("leased_until", nullable=True))
    op.add_column("announcements", *columns("refusal", sa.Text, nullable=True))
