import asyncio
from types import SimpleNamespace

import sqlalchemy as sa

from bot import monitoring
from core.errors import Unavailable


async def test_a_health_check_leaves_a_working_database_asleep(env, app):
    statements = []
    for engine in (app.database.reader, app.database.writer):
        sa.event.listen(engine.sync_engine, "begin", statements.append)
    assert (await monitoring.check_health(env.bot))["database"]
    assert statements == []


async def test_the_gateway_is_not_well_until_every_shard_has_connected(env, monkeypatch):
    connected = {0: SimpleNamespace(is_closed=lambda: False)}
    monkeypatch.setattr(env.bot, "get_shard", connected.get)
    monkeypatch.setattr(env.bot, "shard_ids", [0, 1])
    assert not (await monitoring.check_health(env.bot))["gateway"]
    connected[1] = connected[0]
    assert (await monitoring.check_health(env.bot))["gateway"]


async def test_timed_work_that_fails_or_stops_is_not_well(env):
    scheduler = env.bot.scheduler
    scheduler.tick()
    assert (await monitoring.check_health(env.bot))["timers"]
    scheduler.last_tick -= monitoring.LONGEST_PAUSE
    assert not (await monitoring.check_health(env.bot))["timers"]

    async def fail():
        raise Unavailable("down")

    scheduler.add_job("failing", fail)
    scheduler.wake("failing")
    scheduler.tick()
    await asyncio.sleep(0)
    assert not (await monitoring.check_health(env.bot))["timers"]
