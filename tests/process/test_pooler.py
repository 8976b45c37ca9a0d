"""Playing through PgBouncer. TEST_POOLER_URLS lists poolers in front of TEST_POSTGRES_URL."""

import asyncio
import os
import subprocess
import sys

import pytest
import sqlalchemy as sa

from core.storage.engine import create_engine, is_locked_row, parse_url
from tests.loopback.launcher import __file__ as launcher
from tests.loopback.process import environment
from tests.process.screens import bankroll


@pytest.fixture(params=os.environ.get("TEST_POOLER_URLS", "").split())
def pooled_url(request, database_url):
    pooled = sa.make_url(request.param).set(database=sa.make_url(database_url).database)
    return pooled.render_as_string(hide_password=False)


async def test_a_crowd_plays_and_the_tools_work(make_bot, discord, pooled_url, tmp_path):
    async def play(user):
        await user.slash("solitaire")
        await user.slash("21", wager="5")
        return bankroll((await user.slash("bankroll")).message)

    for start in range(2):  # The second finds the server connections that the first has used.
        bot = await make_bot(database_url=pooled_url).start()
        crowd = [discord.user(f"player-{start}-{number}") for number in range(12)]
        assert await asyncio.gather(*map(play, crowd)) == [1_500] * 12
        assert await bot.stop() == 0
        assert "Traceback" not in bot.log

    env = environment(database_url=pooled_url, loopback_discord=discord.address)
    for tool in (["audit"], ["backup", "copy.db"]):
        subprocess.run([sys.executable, "-P", launcher, *tool], env=env, cwd=tmp_path, check=True)


async def test_a_writer_still_gives_up_on_a_lock(pooled_url):
    engines = [create_engine(parse_url(pooled_url), writes=True, timeout=1) for _ in range(2)]
    holding, waiting = engines
    lock = sa.select(sa.func.pg_advisory_xact_lock(1))
    async with holding.connect() as holder, waiting.connect() as waiter:
        await holder.execute(lock)
        with pytest.raises(sa.exc.DBAPIError) as caught:
            await waiter.execute(lock)
    for engine in engines:
        await engine.dispose()
    assert is_locked_row(caught.value)
