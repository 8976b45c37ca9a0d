"""Moves on PostgreSQL, with one process and with two, beside the baseline."""

import asyncio
import os
import statistics
import tempfile
import time
import uuid
from contextlib import AsyncExitStack, asynccontextmanager

import sqlalchemy as sa

from tests.benchmarks import report
from tests.benchmarks.stage import READY_AFTER, Player, Stage, baseline_of
from tests.benchmarks.throughput import PLAYERS, SECONDS, TURNS, WARM_UP
from tests.loopback import OTHER_SERVER, SERVER, BotProcess, FakeDiscord

LONE_PRESSES = 200


@asynccontextmanager
async def _new_database(server):
    import asyncpg

    name, connection = f"bench_{uuid.uuid4().hex}", await asyncpg.connect(server)
    await connection.execute(f"CREATE DATABASE {name}")
    try:
        yield sa.make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await connection.close()


async def _rate(players, seconds):
    start = time.perf_counter()
    moving = (each.move_until(lambda: time.perf_counter() > start + seconds) for each in players)
    return sum(map(len, await asyncio.gather(*moving))) / (time.perf_counter() - start)


async def _measure(folder, server, label, shard_ids):
    """The players are split between two servers, which are on different shards."""
    async with AsyncExitStack() as stack:
        url = await stack.enter_async_context(_new_database(server))
        discord = await stack.enter_async_context(FakeDiscord(shards=2))
        for ids in shard_ids:
            settings = {"database_url": url, "shard_count": 2, "shard_ids": ids}
            bot = BotProcess(discord, tempfile.mkdtemp(dir=folder), **settings)
            await stack.enter_async_context(bot)
        await asyncio.sleep(READY_AFTER)
        bare = await stack.enter_async_context(baseline_of(Stage(discord, bot, None), folder))
        places = (SERVER, OTHER_SERVER) * (PLAYERS // 2)
        users = (discord.user(f"player{at}").at(place) for at, place in enumerate(places))
        crowd = await asyncio.gather(*(Player(user).sit() for user in users))
        lone = statistics.median([await crowd[0].move() for _ in range(LONE_PRESSES)])
        crowds = crowd, await bare.seat(PLAYERS)
        for each in crowds:
            await _rate(each, WARM_UP)
        turns = [[await _rate(each, SECONDS) for each in crowds] for _ in range(TURNS)]
    rate, bare_rate = map(statistics.mean, zip(*turns, strict=True))
    report.note(f"{label}: a lone press, median of {LONE_PRESSES}", report.ms(lone))
    report.note(f"{label}: moves a second", f"{rate:,.0f}")
    report.note(f"  As a share of the baseline's {bare_rate:,.0f}", f"{rate / bare_rate:.2f}")


async def run(folder):
    report.heading(f"PostgreSQL: {PLAYERS} players, mean of {TURNS} turns of {SECONDS} s each")
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        report.note("Set TEST_POSTGRES_URL to a server on this machine", "skipped")
        return
    await _measure(folder, server, "One process", ["0,1"])
    await _measure(folder, server, "Two processes", ["0", "1"])
