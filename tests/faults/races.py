"""Making two PostgreSQL transactions start at the same moment."""

import asyncio

import sqlalchemy as sa

from core.storage.engine import create_engine
from tests.loopback.messages import PATIENCE

WAITING = sa.text(
    "SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database "
    "WHERE NOT granted AND datname = current_database()"
)


async def race(app, *work, at="table_rounds, players", mode="EXCLUSIVE"):
    """Hold each piece of work up at these tables until all are there, and then let them go."""
    engine = create_engine(app.database.url, writes=True)
    async with engine.begin() as gate, asyncio.timeout(PATIENCE):
        await gate.execute(sa.text(f"LOCK TABLE {at} IN {mode} MODE"))
        results = asyncio.gather(*work, return_exceptions=True)
        while await gate.scalar(WAITING) < len(work):
            await asyncio.sleep(0.005)
    await engine.dispose()
    return await results
