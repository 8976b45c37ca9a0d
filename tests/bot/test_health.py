import sqlalchemy as sa

from bot.monitoring import health


async def test_a_health_check_leaves_a_working_database_asleep(env, app):
    statements = []
    for engine in (app.database.reader, app.database.writer):
        sa.event.listen(engine.sync_engine, "begin", statements.append)
    assert (await health.check(env.bot))["database"]
    assert statements == []
