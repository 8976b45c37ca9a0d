"""SQLite's plans for the statements that run all the time, on the large database."""

import re
import sqlite3
from contextlib import closing

import sqlalchemy as sa

from core.coaching import grading
from core.feature_list import open_app
from core.modes import solo21
from core.runtime.app import Caller
from core.twentyone import Move
from tests.benchmarks.population import MILLION, VETERAN, populated
from tests.loopback import SERVER
from tests.support import pass_time

ROUNDS = 50  # enough to win, tie, lose and make mistakes

_SCAN = re.compile(
    r"SCAN (?!CONSTANT ROW)(?!.*seats_ungraded)"  # That index holds only the rounds to grade.
    r"(?!\(subquery|anon_)"  # One player's few mistakes are numbered, to drop the oldest.
    r"|AUTOMATIC"
    r"|(seats_history|ledger USING PRIMARY KEY) \(user_id=\?\)"  # a player's whole past
)


async def _round(app, who):
    dealt = await solo21.deal(app, who, "0.01")
    await solo21.play(app, who, dealt.game_id, dealt.ply, Move.HOLD)


def _record_statements(app):
    statements = {}

    def record(connection, cursor, statement, values, context, is_many):
        statements[statement] = values[0] if is_many else values

    for engine in (app.database.reader, app.database.writer):
        sa.event.listen(engine.sync_engine, "before_cursor_execute", record)
    return statements


def _scans(file, statements):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA foreign_keys=ON")  # Their look-ups are in the plan too.
        for statement, values in statements.items():
            for *_, step in connection.execute(f"EXPLAIN QUERY PLAN {statement}", values):
                if _SCAN.search(step):
                    yield f"{step} in: {' '.join(statement.split())}"


async def run(folder):
    file = await populated(folder, MILLION)
    known_scan = {"SELECT * FROM players WHERE phrase = ?": [""]}
    assert list(_scans(file, known_scan)), "This SQLite words a scan in another way."
    app = await open_app(f"sqlite:///{file}")
    statements = _record_statements(app)
    try:
        for user_id, name in ((1, "new"), (VETERAN, "player0")):
            for _ in range(ROUNDS):
                await _round(app, Caller(user_id, name, SERVER.guild_id))
        await grading.grade_all(app)
        await pass_time(app)
    finally:
        await app.close()
    for table in ("ledger", "seats", "timers"):
        assert any(table in each for each in statements), f"Nothing was recorded on {table}."
    scans = list(_scans(file, statements))
    assert not scans, "\n".join(scans)
    print(f"\nNone of {len(statements)} statements scans a table.")
