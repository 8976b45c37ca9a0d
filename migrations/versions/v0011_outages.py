"""The times during which the bot was down, which are not held against its players."""

from migrations.helpers import columns, create_table

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    create_table("outages", "began_at", *columns("began_at ended_at"))
