"""Moves while seasons end: a thousand servers' at one midnight, and the host's."""

import asyncio
import shutil
import sqlite3
import statistics
import sys
import time
from contextlib import closing

from tests.benchmarks import report
from tests.benchmarks.population import populated
from tests.benchmarks.stage import Player, running
from tests.loopback import DM
from tests.loopback.process import environment

PLAYERS = 1_000_000
SERVERS = 1_000
MOVERS = 5
PAUSE = 0.05  # seconds between one mover's presses
LIMIT = 1.0

# The largest servers get an economy each, in which every member has played a round.
_OWN_ECONOMIES = (
    """INSERT INTO servers (guild_id, daily_rounds, is_own, start, season)
    SELECT scope, 0, 1, 2000, 'weekly' FROM members WHERE scope > 0
    GROUP BY scope ORDER BY count(*) DESC LIMIT :servers""",
    """INSERT INTO wallets (user_id, economy, bankroll, in_play, peak, entries, rebuys)
    SELECT user_id, scope, bankroll, 0, peak, 1, 0 FROM members JOIN wallets USING (user_id)
    WHERE scope IN (SELECT guild_id FROM servers)""",
    """INSERT INTO ledger (user_id, economy, number, kind, note, amount, bankroll, in_play, at)
    SELECT user_id, economy, 1, 'win', '', bankroll, bankroll, 0, 0
    FROM wallets WHERE economy > 0""",
    """INSERT INTO standings (user_id, scope, board, value, seen_day)
    SELECT user_id, scope, 'bankroll:own', bankroll, seen_day
    FROM wallets JOIN members USING (user_id) WHERE economy > 0 AND scope = economy""",
    """INSERT INTO timers (name, subject, due_at, failures)
    SELECT 'season.end', guild_id, :midnight, 0 FROM servers""",
)
_LARGEST = "SELECT count(*) FROM wallets WHERE economy > 0 GROUP BY economy ORDER BY 1 DESC"
_FINISHED = "SELECT count(*) FROM season_ends WHERE reached IS NULL"


def _value(file, query):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(query).fetchone()[0]


def _give_economies(file, servers):
    """Returns their midnight, which leaves the bot time to start."""
    with closing(sqlite3.connect(file)) as connection, connection:
        for statement in _OWN_ECONOMIES:
            midnight = int(time.time()) + 15
            connection.execute(statement, {"servers": servers, "midnight": midnight})
    return midnight


async def _time_moves(label, players, work):
    start, task = time.perf_counter(), asyncio.create_task(work)
    each = await asyncio.gather(*(player.move_until(task.done, PAUSE) for player in players))
    await task
    times = [seconds for own in each for seconds in own]
    report.note(label, f"{time.perf_counter() - start:.0f} s")
    median = report.ms(statistics.median(times))
    report.within(f"Worst of {len(times):,} moves meanwhile (median {median})", max(times), LIMIT)


async def _all_finish(file, servers):
    for _ in range(3_600):
        if _value(file, _FINISHED) == servers:
            return
        await asyncio.sleep(0.5)
    raise AssertionError("The seasons did not end.")


async def _host_ends_season(file):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from bot.cli.main import app; app()", "season", "--yes"),
        cwd=file.parent,
        env=environment(database_url=f"sqlite:///{file}"),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    said, _ = await process.communicate()
    assert b"A new season has begun" in said, said


async def run(folder, players=PLAYERS, servers=SERVERS):
    report.heading(f"Seasons: {players:,} players, with {MOVERS} more playing throughout")
    file = shutil.copy(await populated(folder, players), folder / "seasons.db")
    midnight = _give_economies(file, servers)
    async with running(folder, file) as stage:
        in_the_largest = await stage.seat(MOVERS)
        assert time.time() < midnight, "The bot started too late."
        await asyncio.sleep(midnight - time.time())
        label = f"{servers:,} servers' seasons, the largest of {_value(file, _LARGEST):,} players"
        await _time_moves(label, in_the_largest, _all_finish(file, servers))

        users = (stage.discord.user(f"player{number}").at(DM) for number in range(MOVERS))
        in_the_shared = [await Player(user).sit() for user in users]
        await _time_moves("The host's season", in_the_shared, _host_ends_season(file))
    file.unlink()
