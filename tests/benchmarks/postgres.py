"""Moves on PostgreSQL, with one process and with two, beside the baseline."""

import asyncio
import os
import statistics
import uuid
from contextlib import AsyncExitStack, asynccontextmanager

import sqlalchemy as sa

from tests.benchmarks import report
from tests.benchmarks.stage import Player, baseline, moves_a_second, patient_discord, started
from tests.benchmarks.throughput import PLAYERS, WARM_UP
from tests.loopback import OTHER_SERVER, SERVER

LONE_PRESSES = 200
TURNS, SECONDS = 3, 3


@asynccontextmanager
async def new_database(server):
    import asyncpg

    name, connection = f"bench_{uuid.uuid4().hex}", await asyncpg.connect(server)
    await connection.execute(f"CREATE DATABASE {name}")
    try:
        yield sa.make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await connection.close()


async def _measure(folder, server, label, shard_ids):
    """The players are split between two servers, which are on different shards."""
    async with AsyncExitStack() as stack:
        url = await stack.enter_async_context(new_database(server))
        discord = await stack.enter_async_context(patient_discord(shards=2))
        for ids in shard_ids:
            settings = {"database_url": url, "shard_count": 2, "shard_ids": ids}
            await stack.enter_async_context(started(discord, folder, **settings))
        plain = await stack.enter_async_context(baseline(folder))
        places = (SERVER, OTHER_SERVER) * (PLAYERS // 2)
        users = (discord.user(f"player{at}").at(place) for at, place in enumerate(places))
        crowd = await asyncio.gather(*(Player(user).sit() for user in users))
        lone = statistics.median([await crowd[0].move() for _ in range(LONE_PRESSES)])
        crowds = crowd, await plain.seat(PLAYERS)
        for each in crowds:
            await moves_a_second(each, WARM_UP)
        turns = [[await moves_a_second(each, SECONDS) for each in crowds] for _ in range(TURNS)]
    rate, plain_rate = map(statistics.mean, zip(*turns, strict=True))
    report.row(label, report.ms(lone), f"{rate:,.0f}", f"{rate / plain_rate:.2f}")


async def run(folder):
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        print("\nSkipped. Set TEST_POSTGRES_URL to a server on this machine.")
        return
    lone = f"A lone press, median of {LONE_PRESSES}"
    report.table("Processes", lone, "Moves a second", "Share of the baseline's")
    await _measure(folder, server, "One", ["0,1"])
    await _measure(folder, server, "Two", ["0", "1"])
