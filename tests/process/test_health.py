"""Health and metrics, as a host's monitoring sees them."""

import asyncio
import os
import resource
import signal
import socket
import sys
from contextlib import asynccontextmanager

import aiohttp
import pytest
import sqlalchemy as sa

from tests.loopback.messages import PATIENCE
from tests.loopback.process import LAUNCHER, environment, until

WELL = "gateway: ok\ndatabase: ok\ntimers: ok\n"


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{path}") as response:
        return response.status, await response.text()


async def until_health_says(port, words, status):
    async with asyncio.timeout(PATIENCE):
        while words not in (answer := await get(port, "healthz"))[1]:
            await asyncio.sleep(0.1)
    assert answer[0] == status


async def health_command(discord, folder, port):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", LAUNCHER, "health"),
        cwd=folder,
        env=environment(health_port=port, loopback_discord=discord.address),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    return (await process.communicate())[0].decode(), process.returncode


async def test_health_follows_a_freeze_and_a_lost_gateway(make_bot, discord, port, tmp_path):
    bot = await make_bot(health_port=port).start()
    await until_health_says(port, WELL, 200)
    assert await health_command(discord, tmp_path, port) == (WELL, 0)

    os.kill(bot.pid, signal.SIGSTOP)
    printed, status = await health_command(discord, tmp_path, port)
    assert ("frozen" in printed, status) == (True, 1)
    os.kill(bot.pid, signal.SIGCONT)
    await until_health_says(port, WELL, 200)

    await discord.gateway.go_down()
    await until_health_says(port, "gateway: FAILED", 503)
    await discord.gateway.come_back()
    await until_health_says(port, WELL, 200)
    assert await bot.stop() == 0


@asynccontextmanager
async def postgres_down(database_url):
    import asyncpg

    name = sa.make_url(database_url).database
    server = await asyncpg.connect(os.environ["TEST_POSTGRES_URL"])
    await server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1"
    await server.execute(ending, name)
    yield
    await server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    await server.close()


async def test_health_follows_the_database(make_bot, database_url, store, alice, port):
    await make_bot(health_port=port, database_url=database_url).start()
    await until_health_says(port, WELL, 200)
    is_sqlite = database_url.startswith("sqlite")
    async with store.stalled() if is_sqlite else postgres_down(database_url):
        assert "database" in (await alice.slash("21", wager="5")).message.text
        assert (await get(port, "healthz"))[0] == 503
    await until_health_says(port, WELL, 200)


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's files.")
async def test_health_stays_bad_while_nothing_can_be_saved(make_bot, alice, port):
    bot = await make_bot(health_port=port).start()
    await until_health_says(port, WELL, 200)
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))  # like a full disk
    assert "database" in (await alice.slash("21", wager="5")).message.text
    for _ in range(2):
        assert "database: FAILED" in (await get(port, "healthz"))[1]
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    await until_health_says(port, WELL, 200)


async def test_metrics_count_outcomes_and_name_nobody(make_bot, alice, port):
    await make_bot(health_port=port).start()
    await alice.slash("rebuy")
    await alice.slash("21", wager="5")
    async with asyncio.timeout(PATIENCE):
        while "answer_seconds_count 2.0" not in (text := (await get(port, "metrics"))[1]):
            await asyncio.sleep(0.05)
    for outcome, count in (("answered", 1), ("refused", 1), ("fault", 0)):
        assert f'twentyone_interactions_total{{outcome="{outcome}"}} {count}.0' in text
    assert "twentyone_coach_backlog 0.0" in text
    assert [each for each in (str(alice.id), alice.name) if each in text] == []


async def test_a_process_answers_for_its_own_shards(make_bot, port):
    await make_bot(health_port=port, shard_count=4, shard_ids="1,3").start()
    await until_health_says(port, WELL, 200)


async def test_a_port_that_is_taken_is_reported(make_bot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot = make_bot(health_port=taken.getsockname()[1])
        bot.spawn()
        assert await bot.exit_code() == 1
    assert "Choose another HEALTH_PORT" in bot.log


async def test_a_skipped_backup_is_shown_and_restarts_nothing(make_bot, alice, port):
    script = (
        "import runpy, shutil, types\n"
        "shutil.disk_usage = lambda _: types.SimpleNamespace(free=10**6)\n"
        f"runpy.run_path({str(LAUNCHER)!r}, run_name='__main__')"
    )
    bot = await make_bot(health_port=port, command=[sys.executable, "-c", script, "run"]).start()
    await until(lambda: "daily backup" in bot.log or "Backed the database up" in bot.log)
    assert "The disk is full" in bot.log
    await until_health_says(port, f"{WELL}backups: skipped, as the disk is full\n", 200)
    assert "twentyone_backup_failing 1.0" in (await get(port, "metrics"))[1]
    assert "Wager $5.00" in (await alice.slash("21", wager="5")).message.text
