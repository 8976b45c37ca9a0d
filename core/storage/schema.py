"""The tables. Money is cents, times are Unix seconds, and a day is a count of UTC days.

The columns are described on the classes in `rows`. Triggers, which only the migrations create,
keep the ledger append-only and a finished game unchanged.
"""

from typing import Any

import sqlalchemy as sa

SCRIPTS = "migrations:."
VERSION = "0001"  # the last migration there, which arrives at these tables

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# SQLite's INTEGER has 64 bits too, and as a primary key it needs no index of its own.
Big = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MAX_CENTS = 10**18


def _required(type_: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, type_, nullable=False) for name in names]


def _optional(type_: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, type_) for name in names]


def _cents(name: str, least: int = 0) -> list[sa.schema.SchemaItem]:
    return [
        sa.Column(name, Big, nullable=False),
        sa.CheckConstraint(f"{name} BETWEEN {least} AND {MAX_CENTS}", name=f"{name}_range"),
        # SQLite would store 1.5 in an integer column.
        sa.CheckConstraint(f"typeof({name}) = 'integer'", name=f"{name}_whole").ddl_if("sqlite"),
    ]


def _link(name: str, target: str, on_delete: str = "CASCADE", **options: Any) -> sa.Column[Any]:
    key = sa.ForeignKey(target, ondelete=on_delete)
    return sa.Column(name, Big, key, autoincrement=False, **options)


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    test = sa.text(where)
    return sa.Index(name, *columns, unique=unique, sqlite_where=test, postgresql_where=test)


players = sa.Table(
    "players",
    metadata,
    sa.Column("user_id", Big, primary_key=True, autoincrement=False),
    *_cents("bankroll"),
    *_cents("in_play"),
    *_cents("peak"),
    *_cents("net", -MAX_CENTS),
    *_cents("biggest_win"),
    *_required(Big, "entries", "games", "wins", "ties", "losses", "streak", "best_streak"),
    *_required(Big, "rebuys", "solitaire_games", "solitaire_total", "last_round", "last_solitaire"),
    *_optional(Big, "solitaire_best", "solitaire_ranked", "rebought_at", "daily_day"),
    *_required(sa.Text, "grades", "phrase", "last_seen"),
    *_required(sa.Boolean, "hidden", "leaving"),
    *_required(sa.LargeBinary, "next_secret"),
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", Big, primary_key=True, autoincrement=False),
    *_required(sa.Text, "kind", "state", "phrase", "deck", "moves"),
    *_required(sa.LargeBinary, "secret"),
    *_required(Big, "started_at"),
    *_optional(Big, "ended_at", "deadline"),
    _partial("games_due", "deadline", where="deadline IS NOT NULL"),
)

seats = sa.Table(
    "seats",
    metadata,
    _link("game_id", "games.id", primary_key=True),
    sa.Column("position", Big, primary_key=True, autoincrement=False),
    _link("user_id", "players.user_id", "SET NULL"),
    *_cents("wager"),
    *_required(sa.Text, "seat_phrase"),
    *_optional(sa.Text, "open_as", "outcome"),
    *_optional(Big, "score", "number", "day", "hinted_at", "idle_at"),
    *_required(sa.Boolean, "ungraded"),
    sa.Index("seats_history", "user_id", "number", unique=True),
    _partial("seats_one_open", "user_id", "open_as", where="open_as IS NOT NULL", unique=True),
    _partial("seats_one_daily", "user_id", "day", where="day IS NOT NULL", unique=True),
    _partial("seats_ungraded", "game_id", where="ungraded"),
    sqlite_with_rowid=False,
)

tables = sa.Table(
    "tables",
    metadata,
    _link("game_id", "games.id", primary_key=True),
    _link("host_id", "players.user_id", "SET NULL"),
    *_required(Big, "guild_id", "channel_id", "version"),
    *_optional(Big, "message_id", "previous_id", "next_id"),
    sa.Index("tables_host", "host_id"),
)

ledger = sa.Table(
    "ledger",
    metadata,
    _link("user_id", "players.user_id", primary_key=True),
    sa.Column("number", Big, primary_key=True, autoincrement=False),
    *_required(sa.Text, "kind", "note"),
    *_cents("amount", -MAX_CENTS),
    *_cents("bankroll"),
    *_cents("in_play"),
    *_required(Big, "at"),
    *_optional(Big, "game_id"),
    _partial(
        "ledger_settles_once",
        "game_id",
        "user_id",
        where="kind IN ('win', 'tie', 'lose')",
        unique=True,
    ),
    sqlite_with_rowid=False,
)

# Where a player has played, and under what name. See `standings` for the scopes.
members = sa.Table(
    "members",
    metadata,
    _link("user_id", "players.user_id", primary_key=True),
    sa.Column("scope", Big, primary_key=True, autoincrement=False),
    *_required(sa.Text, "name"),
    *_required(Big, "seen_day"),
    sqlite_with_rowid=False,
)

# A copy of each ranked value for each scope, so that any board is one range of one index.
standings = sa.Table(
    "standings",
    metadata,
    _link("user_id", "players.user_id", primary_key=True),
    sa.Column("scope", Big, primary_key=True, autoincrement=False),
    sa.Column("board", sa.Text, primary_key=True),
    *_required(Big, "value", "seen_day"),
    sqlite_with_rowid=False,
)
sa.Index(
    "standings_ranked",
    standings.c.board,
    standings.c.scope,
    standings.c.value.desc(),
    standings.c.user_id,
    standings.c.seen_day,
)

# Each all-time global board also has an index to itself. SQLite counts a rank there three times
# as fast, as it need not test every row for the board's end. A query asks for that index by
# repeating its test, whose `|| ''` rules `standings_ranked` out.
GLOBAL_ROWS = {
    board: f"board || '' = '{board}' AND scope = 0"
    for board in ("bankroll", "streak", "solitaire", "skill")
}
for _board, _test in GLOBAL_ROWS.items():
    standings.append_constraint(_partial(f"standings_{_board}", "value", where=_test))

dailies = sa.Table(
    "dailies",
    metadata,
    sa.Column("day", Big, primary_key=True, autoincrement=False),
    *_required(sa.LargeBinary, "secret"),
    *_optional(Big, "par"),
)

# All that outlives a deletion: a keyed hash, and the waits that deleting must not skip.
tombstones = sa.Table(
    "tombstones",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    *_required(Big, "expires_at"),
    *_optional(Big, "rebought_at", "daily_day"),
    sa.Index("tombstones_due", "expires_at"),
)

facts = sa.Table(
    "facts",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    *_required(sa.Text, "value"),
)
