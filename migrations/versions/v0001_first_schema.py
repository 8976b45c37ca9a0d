"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

# A migration must not follow later edits to core.storage.schema, so it spells everything out.
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MAX = 10**18
ENDED = "OLD.state IN ('finished', 'closed')"

# Name, event, and the SQL test under which the change is refused.
GUARDS = [
    ("ledger_is_never_edited", "UPDATE ON ledger", "TRUE"),
    (
        "ledger_goes_only_with_its_player",
        "DELETE ON ledger",
        "EXISTS (SELECT 1 FROM players WHERE user_id = OLD.user_id)",
    ),
    ("ended_games_never_change", "UPDATE ON games", ENDED),
]


def upgrade() -> None:
    _table(
        "players",
        {"user_id": BIG},
        cents={"bankroll": 0, "in_play": 0, "peak": 0, "net": -MAX, "biggest_win": 0},
        required={
            "entries games wins ties losses streak best_streak rebuys": BIG,
            "solitaire_games solitaire_total last_round last_solitaire": BIG,
            "grades phrase last_seen": sa.Text,
            "hidden leaving": sa.Boolean,
            "next_secret": sa.LargeBinary,
        },
        optional={"solitaire_best solitaire_ranked rebought_at daily_day": BIG},
    )
    _table(
        "games",
        {"id": BIG},
        required={"kind state phrase deck moves": sa.Text, "secret": sa.LargeBinary}
        | {"started_at": BIG},
        optional={"ended_at deadline": BIG},
    )
    _table(
        "seats",
        {"game_id": BIG, "position": BIG},
        cents={"wager": 0},
        required={"seat_phrase": sa.Text, "ungraded": sa.Boolean},
        optional={"user_id score number day hinted_at idle_at": BIG, "open_as outcome": sa.Text},
        links={"game_id": ("games.id", "CASCADE"), "user_id": ("players.user_id", "SET NULL")},
    )
    _table(
        "tables",
        {"game_id": BIG},
        required={"guild_id channel_id version": BIG},
        optional={"host_id message_id previous_id next_id": BIG},
        links={"game_id": ("games.id", "CASCADE"), "host_id": ("players.user_id", "SET NULL")},
    )
    owned = {"user_id": ("players.user_id", "CASCADE")}
    _table(
        "ledger",
        {"user_id": BIG, "number": BIG},
        cents={"amount": -MAX, "bankroll": 0, "in_play": 0},
        required={"kind note": sa.Text, "at": BIG},
        optional={"game_id": BIG},
        links=owned,
    )
    _table(
        "members",
        {"user_id": BIG, "scope": BIG},
        required={"name": sa.Text, "seen_day": BIG},
        links=owned,
    )
    _table(
        "standings",
        {"user_id": BIG, "scope": BIG, "board": sa.Text},
        required={"value seen_day": BIG},
        links=owned,
    )
    _table("dailies", {"day": BIG}, required={"secret": sa.LargeBinary}, optional={"par": BIG})
    _table(
        "tombstones",
        {"digest": sa.Text},
        required={"expires_at": BIG},
        optional={"rebought_at daily_day": BIG},
    )
    _table("facts", {"name": sa.Text}, required={"value": sa.Text})

    for index in (
        "INDEX games_due ON games (deadline) WHERE deadline IS NOT NULL",
        "UNIQUE INDEX seats_history ON seats (user_id, number)",
        "UNIQUE INDEX seats_one_open ON seats (user_id, open_as) WHERE open_as IS NOT NULL",
        "UNIQUE INDEX seats_one_daily ON seats (user_id, day) WHERE day IS NOT NULL",
        "INDEX seats_ungraded ON seats (game_id) WHERE ungraded",
        "INDEX tables_host ON tables (host_id)",
        "UNIQUE INDEX ledger_settles_once ON ledger (game_id, user_id) "
        "WHERE kind IN ('win', 'tie', 'lose')",
        "INDEX standings_ranked ON standings (board, scope, value DESC, user_id, seen_day)",
        *(
            f"INDEX standings_{board} ON standings (value) "
            f"WHERE board || '' = '{board}' AND scope = 0"
            for board in ("bankroll", "streak", "solitaire", "skill")
        ),
        "INDEX tombstones_due ON tombstones (expires_at)",
    ):
        op.execute(f"CREATE {index}")
    for guard in GUARDS:
        _guard(*guard)


def _is_sqlite() -> bool:
    return op.get_bind().dialect.name == "sqlite"


def _table(
    name: str,
    key: dict[str, Any],
    *,
    required: dict[str, Any],
    optional: dict[str, Any] | None = None,
    cents: dict[str, int] | None = None,
    links: dict[str, tuple[str, str]] | None = None,
) -> None:
    """`required` and `optional` map names, apart by spaces, to a type; `cents` to a minimum."""
    items: list[sa.schema.SchemaItem] = [sa.PrimaryKeyConstraint(*key, name=f"pk_{name}")]
    for columns, nullable in ((key, False), (required, False), (optional or {}, True)):
        for names, type_ in columns.items():
            items += [
                sa.Column(column, type_, nullable=nullable, autoincrement=False)
                for column in names.split()
            ]
    for column, least in (cents or {}).items():
        checks = {"range": f"{column} BETWEEN {least} AND {MAX}"}
        if _is_sqlite():
            checks["whole"] = f"typeof({column}) = 'integer'"
        items.append(sa.Column(column, BIG, nullable=False))
        items += [sa.CheckConstraint(sql, f"ck_{name}_{column}_{of}") for of, sql in checks.items()]
    for column, (target, action) in (links or {}).items():
        link = sa.ForeignKeyConstraint([column], [target], f"fk_{name}_{column}", ondelete=action)
        items.append(link)
    op.create_table(name, *items, sqlite_with_rowid=len(key) == 1)


def _guard(name: str, event: str, refused: str) -> None:
    trigger = f"CREATE TRIGGER {name} BEFORE {event} FOR EACH ROW"
    if _is_sqlite():
        op.execute(f"{trigger} WHEN {refused} BEGIN SELECT RAISE(ABORT, '{name}'); END")
        return
    op.execute(
        f"""CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF {refused} THEN RAISE integrity_constraint_violation USING MESSAGE = '{name}'; END IF;
            RETURN COALESCE(NEW, OLD);
        END $$"""
    )
    op.execute(f"{trigger} EXECUTE FUNCTION {name}()")
