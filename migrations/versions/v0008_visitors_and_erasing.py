"""People who have only looked, deletion in steps, and void games."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import columns, create_guard, create_table, drop_guard

revision = "0008"
down_revision = "0007"

GUARDS = [
    (
        "ledger_goes_only_with_its_player",
        "DELETE ON ledger",
        "EXISTS (SELECT 1 FROM wallets JOIN players USING (user_id) "
        "WHERE user_id = OLD.user_id AND economy = OLD.economy AND NOT erasing)",
    ),
    ("ended_games_never_change", "UPDATE ON games", "OLD.state IN ('finished', 'closed', 'void')"),
]


def upgrade() -> None:
    create_table(
        "visitors",
        "user_id",
        *columns("user_id"),
        *columns("phrase", sa.Text),
        *columns("hidden", sa.Boolean),
        *columns("next_secret", sa.LargeBinary),
    )
    erasing = sa.Column("erasing", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("players", erasing)
    for name, event, refused in GUARDS:
        drop_guard(name)
        create_guard(name, event, refused)
