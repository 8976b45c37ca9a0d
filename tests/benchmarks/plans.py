"""SQLite's plans for the statements that run all the time, on the large database."""

import re
import sqlite3
import statistics
import time
from contextlib import closing

import sqlalchemy as sa

from core.coaching import grading
from core.feature_list import open_app
from core.modes import solo21
from core.runtime.app import Caller
from core.twentyone import Move
from tests.benchmarks import report
from tests.benchmarks.boards import PLAYERS
from tests.benchmarks.population import VETERAN, VETERAN_ROUNDS, populated
from tests.loopback import SERVER
from tests.support import pass_time

REPEATS = 50

_SCAN = re.compile(
    r"SCAN (?!CONSTANT ROW)(?!.*seats_ungraded)"  # That index holds only the rounds to grade.
    r"(?!\(subquery|anon_)"  # One player's few mistakes are numbered, to drop the oldest.
    r"|AUTOMATIC"
    r"|(seats_history|ledger USING PRIMARY KEY) \(user_id=\?\)"  # a player's whole past
)


async def _round(app, who):
    dealt = await solo21.deal(app, who, "0.01")
    await solo21.play(app, who, dealt.game_id, dealt.ply, Move.HOLD)


async def _median(work):
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        await work()
        times.append(time.perf_counter() - start)
    return report.ms(statistics.median(times))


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
    report.heading(f"Query plans: {PLAYERS:,} players, calling the services directly")
    file = await populated(folder, PLAYERS)
    app = await open_app(f"sqlite:///{file}")
    statements = _record_statements(app)
    veteran, newcomer = (
        Caller(VETERAN, "player0", SERVER.guild_id),
        Caller(1, "new", SERVER.guild_id),
    )
    try:
        report.note("Deal and hold, new player", await _median(lambda: _round(app, newcomer)))
        label = f"Deal and hold, after {VETERAN_ROUNDS:,} rounds"
        report.note(label, await _median(lambda: _round(app, veteran)))
        while await grading.grade_some(app):
            pass
        report.note("Looking for deadlines", await _median(lambda: pass_time(app)))
        report.note("Looking for rounds to grade", await _median(lambda: grading.grade_some(app)))
    finally:
        await app.close()
    scans = list(_scans(file, statements))
    report.check(f"Scans in those {len(statements)} statements", str(len(scans)), "none", not scans)
    for scan in scans:
        print(f"    {scan}")
