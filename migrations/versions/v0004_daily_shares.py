"""Where each daily result was shared, and a timer for each day that has no par yet."""

from alembic import op

from migrations.helpers import columns, create_table, link

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    create_table(
        "daily_shares",
        "user_id day place_id",
        *columns("user_id day place_id"),
        link("daily_shares", "user_id", "players"),
    )
    op.execute(
        "INSERT INTO timers (name, subject, due_at, failures) "
        "SELECT 'daily.par', day, 0, 0 FROM dailies WHERE par IS NULL"
    )
