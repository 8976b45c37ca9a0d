"""Moves while seasons end: a thousand servers' at one midnight, and the host's."""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing

from tests.benchmarks import report
from tests.benchmarks.population import copy_of
from tests.benchmarks.stage import running
from tests.loopback.process import environment

SERVERS = 1_000
SERVERS_POPULATION, HOSTS_POPULATION = 100_000, 10_000  # `floods` generates these two as well.
MOVERS = 5
PAUSE = 0.05  # seconds between one mover's presses
TO_MIDNIGHT = 3600  # seconds, which Discord's clock skips once the players are seated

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


def _give_economies(file):
    values = {"servers": SERVERS, "midnight": int(time.time()) + TO_MIDNIGHT}
    with closing(sqlite3.connect(file)) as connection, connection:
        for statement in _OWN_ECONOMIES:
            connection.execute(statement, values)


async def _time_moves(label, players, work):
    start, task = time.perf_counter(), asyncio.create_task(work)
    each = await asyncio.gather(*(player.move_until(task.done, PAUSE) for player in players))
    await task
    report.row(label, f"{time.perf_counter() - start:.0f} s", report.ms(max(map(max, each))))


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


async def run(folder):
    report.table("Ending", "Took", "Worst move")
    file = await copy_of(folder, SERVERS_POPULATION)
    _give_economies(file)
    async with running(folder, file) as stage:
        players = await stage.seat(MOVERS)  # in the largest server
        label = (
            f"{SERVERS:,} servers' seasons at one midnight, "
            f"the largest of {stage.value(_LARGEST):,} players"
        )
        stage.discord.clock.advance(TO_MIDNIGHT)
        await _time_moves(label, players, stage.until(_FINISHED, SERVERS))

    async with running(folder, await copy_of(folder, HOSTS_POPULATION)) as stage:
        label = f"The host's `season`, for {HOSTS_POPULATION:,} players"
        await _time_moves(label, await stage.seat(MOVERS), _host_ends_season(stage.database))
