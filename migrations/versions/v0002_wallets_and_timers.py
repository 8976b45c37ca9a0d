"""Wallets for each economy, named rules, stored stakes and payouts, and timers."""

import sqlalchemy as sa
from alembic import op

from migrations.helpers import (
    BIG,
    MAX_CENTS,
    cents,
    cents_checks,
    columns,
    create_guard,
    create_table,
    drop_guard,
    has_players,
    link,
    log,
)

revision = "0002"
down_revision = "0001"

WALLET = "bankroll, in_play, peak, entries, rebuys, rebought_at"
SCORECARD = "net, biggest_win, wins, ties, losses, streak, best_streak, last_round"
WITHOUT_ROWID = {"sqlite_with_rowid": False}

# Name, event, and the SQL test under which the change is refused.
GUARDS = [
    ("ledger_is_never_edited", "UPDATE ON ledger", "TRUE"),
    (
        "ledger_goes_only_with_its_player",
        "DELETE ON ledger",
        "EXISTS (SELECT 1 FROM wallets WHERE user_id = OLD.user_id AND economy = OLD.economy)",
    ),
    ("ended_games_never_change", "UPDATE ON games", "OLD.state IN ('finished', 'closed')"),
]


def upgrade() -> None:
    for name, _, _ in GUARDS:
        drop_guard(name)
    steps = [_wallets, _ledger, _table_rounds, _timers, _seats, _games, _players, _properties]
    for number, step in enumerate(steps, start=1):
        if has_players():
            name = step.__name__.replace("_", " ").strip()
            log.info("Migrating to schema 0002, step %d of %d: %s", number, len(steps), name)
        step()
    for guard in GUARDS:
        create_guard(*guard)


def _wallets() -> None:
    create_table(
        "wallets",
        "user_id economy",
        *columns("user_id economy entries rebuys"),
        *(item for name in ("bankroll", "in_play", "peak") for item in cents("wallets", name)),
        *columns("rebought_at", nullable=True),
        link("wallets", "user_id", "players"),
    )
    create_table(
        "scorecards",
        "user_id economy name",
        *columns("user_id economy"),
        *columns("name", sa.Text),
        *columns("wins ties losses streak best_streak last_round"),
        *cents("scorecards", "net", -MAX_CENTS),
        *cents("scorecards", "biggest_win"),
        link("scorecards", "user_id economy", "wallets"),
    )
    op.execute(
        f"INSERT INTO wallets (user_id, economy, {WALLET}) SELECT user_id, 0, {WALLET} FROM players"
    )
    op.execute(
        f"""INSERT INTO scorecards (user_id, economy, name, {SCORECARD})
        SELECT user_id, 0, '21', {SCORECARD} FROM players
        WHERE last_round <> 0 OR wins + ties + losses > 0"""
    )


def _ledger() -> None:
    op.add_column("ledger", sa.Column("economy", BIG, nullable=False, server_default="0"))
    key = ("user_id", "economy", "number")
    order: list[tuple[str, ...]] = [
        (*key, "kind", "note", "at", "game_id", "amount", "bankroll", "in_play")
    ]  # See `create_table`.
    with op.batch_alter_table(
        "ledger", table_kwargs=WITHOUT_ROWID, partial_reordering=order
    ) as ledger:
        ledger.alter_column("economy", server_default=None)
        ledger.drop_constraint("fk_ledger_user_id", "foreignkey")
        ledger.drop_constraint("pk_ledger", "primary")
        ledger.create_primary_key("pk_ledger", list(key))
        owner = ["user_id", "economy"]
        ledger.create_foreign_key("fk_ledger_user_id", "wallets", owner, owner, ondelete="CASCADE")


def _table_rounds() -> None:
    create_table(
        "table_rounds",
        "game_id",
        *columns("game_id guild_id channel_id economy version"),
        *columns("host_id deal_at message_id previous_id next_id", nullable=True),
        link("table_rounds", "game_id", "games", "id"),
        link("table_rounds", "host_id", "players", "user_id", "SET NULL"),
    )
    kept = "game_id, host_id, guild_id, channel_id, version, message_id, previous_id, next_id"
    op.execute(
        f"""INSERT INTO table_rounds ({kept}, economy, deal_at)
        SELECT {kept}, 0, CASE state WHEN 'lobby' THEN deadline END
        FROM tables JOIN games ON id = game_id"""
    )
    op.drop_table("tables")
    op.create_index("table_rounds_host", "table_rounds", ["host_id"])
    create_table(
        "table_turns",
        "game_id position",
        *columns("game_id position"),
        *columns("phrase", sa.Text),
        *columns("idle_at", nullable=True),
        link("table_turns", "game_id position", "seats"),
    )
    op.execute(
        """INSERT INTO table_turns (game_id, position, phrase, idle_at)
        SELECT game_id, position, seat_phrase, idle_at FROM seats JOIN games ON id = game_id
        WHERE open_as = 'table' AND (state = 'lobby' OR idle_at IS NOT NULL)"""
    )


def _timers() -> None:
    create_table(
        "timers", "name subject", *columns("name", sa.Text), *columns("subject due_at failures")
    )
    op.create_index("timers_due", "timers", ["name", "due_at"])
    for source in (
        "SELECT kind || '.deadline', id, deadline, 0 FROM games WHERE deadline IS NOT NULL",
        "SELECT DISTINCT 'tombstones.expiry', expires_at, expires_at, 0 FROM tombstones",
        "SELECT 'daily.clear', day, (day + 2) * 86400, 0 FROM dailies",
    ):
        op.execute(f"INSERT INTO timers (name, subject, due_at, failures) {source}")


def _seats() -> None:
    for column in columns("economy staked payout", nullable=True):
        op.add_column("seats", column)
    # The payouts of the first rules: a win paid one and a half times the wager, rounded down.
    op.execute(
        """UPDATE seats SET staked = wager, economy = CASE WHEN wager > 0 THEN 0 END,
        payout = CASE outcome WHEN 'win' THEN wager + wager * 3 / 2 WHEN 'tie' THEN wager
        WHEN 'lose' THEN 0 END"""
    )
    checks = cents_checks("seats", "staked") | cents_checks("seats", "payout", nullable=True)
    with op.batch_alter_table("seats", table_kwargs=WITHOUT_ROWID) as seats:
        seats.alter_column("staked", nullable=False)
        seats.drop_column("seat_phrase")
        seats.drop_column("idle_at")
        for name, test in checks.items():
            seats.create_check_constraint(name, test)


def _games() -> None:
    op.drop_index("games_due", "games")
    op.add_column(
        "games", sa.Column("rules", sa.Text, nullable=False, server_default="twentyone-1")
    )
    op.execute("UPDATE games SET rules = 'solitaire-1' WHERE kind IN ('solitaire', 'daily')")
    with op.batch_alter_table("games") as games:
        games.alter_column("rules", server_default=None)
        games.drop_column("deadline")


def _players() -> None:
    with op.batch_alter_table("players") as players:
        for column in ("bankroll", "in_play", "peak", "net", "biggest_win"):
            for name in cents_checks("players", column):
                players.drop_constraint(name, "check")
        for column in f"{WALLET}, {SCORECARD}".split(", "):
            players.drop_column(column)


def _properties() -> None:
    create_table("properties", "name", *columns("name value", sa.Text))
    op.execute("INSERT INTO properties (name, value) SELECT name, value FROM facts")
    op.drop_table("facts")
    # These have their standings already, so the next start need not build them.
    for name in ("bankroll", "streak", "solitaire", "skill", "daily"):
        op.execute(
            f"INSERT INTO properties (name, value) SELECT 'leaderboard:{name}', '1' "
            "WHERE EXISTS (SELECT 1 FROM players)"
        )
