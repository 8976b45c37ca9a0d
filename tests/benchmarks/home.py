"""Home for a player with a long history, and play beside the recount of old milestones."""

import asyncio
import sqlite3
import statistics
import time
from contextlib import closing

from core.coaching.drills import KEPT
from core.days import DAY
from tests.benchmarks import report
from tests.benchmarks.population import MILLION, VETERAN, VETERAN_ROUNDS, copy_of, person
from tests.benchmarks.stage import running

REPEATS = 300
PAUSE = 0.01  # seconds, so that each request finds the bot idle
STREAK = 365  # days


def _edit(file, *statements):
    with closing(sqlite3.connect(file)) as connection, connection:
        for statement in statements:
            connection.execute(statement)


async def _moves_and_homes(stage):
    (player,), veteran = await stage.seat(1), person(stage, 0)
    moves, homes = [], []
    for _ in range(REPEATS):
        moves.append(await player.move())
        await asyncio.sleep(PAUSE)
        answer = await veteran.slash("play")
        assert f"Daily streak {STREAK}" in answer.message.text, answer.message
        homes.append(answer.answered_after)
        await asyncio.sleep(PAUSE)
    return statistics.median(moves), statistics.median(homes)


async def run(folder):
    file, yesterday = await copy_of(folder, MILLION), int(time.time()) // DAY - 1
    _edit(  # Home reads only the seats of daily deals, so some rounds are dressed up as those.
        file,
        f"""UPDATE seats SET day = {yesterday + 1} - number, score = 30
        WHERE user_id = {VETERAN} AND number <= {STREAK}""",
        f"""INSERT INTO mistakes
        (user_id, topic, position, move, cost, made_at, days_right, game_id)
        SELECT user_id, '21', number, 'hit', 1, 0, 0, game_id FROM seats
        WHERE user_id = {VETERAN} AND number <= {2 * KEPT}""",
        f"UPDATE players SET daily_day = {yesterday} WHERE user_id = {VETERAN}",
    )
    async with running(folder, file) as stage:
        move, home = await _moves_and_homes(stage)

    _edit(file, "INSERT INTO recounts SELECT user_id, 0 FROM players")
    async with running(folder, file) as stage:
        (player,), start = await stage.seat(1), time.monotonic()
        times = await player.move_until(lambda: time.monotonic() > start + 30, PAUSE)
        done = stage.value("SELECT sum(done) FROM recounts")

    report.table("Among a million players", "Median")
    report.row("A lone move", report.ms(move))
    report.row(f"Home, with {VETERAN_ROUNDS:,} games and a streak of {STREAK}", report.ms(home))
    report.row(
        f"A move beside the recount ({done:,} games in 30 s; worst move {report.ms(max(times))})",
        report.ms(statistics.median(times)),
    )
    report.target(
        "Home takes at most twice as long as a lone move", f"{home / move:.2f}", home <= 2 * move
    )
