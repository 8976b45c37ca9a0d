"""The global leaderboard of ratings gets an index of its own."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.execute(
        "CREATE INDEX standings_rating ON standings (value) "
        "WHERE board || '' = 'rating' AND scope = 0"
    )
