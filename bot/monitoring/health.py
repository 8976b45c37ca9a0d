"""Whether the bot can do its work."""

import asyncio
import time
from contextlib import suppress

from bot.framework.cog import FeatureBot
from core.errors import Unavailable
from core.storage.database import Database

PROBE_WAIT = 2  # seconds
LONGEST_PAUSE = 30  # seconds between two of the scheduler's ticks


async def check(bot: FeatureBot) -> dict[str, bool]:
    shards, scheduler = bot.shards.values(), bot.scheduler
    is_ticking = time.monotonic() - scheduler.last_tick < LONGEST_PAUSE
    return {
        "gateway": bool(shards) and not any(shard.is_closed() for shard in shards),
        "database": await _is_answering(bot.app.database),
        "timers": is_ticking and not scheduler.failing,
    }


async def _is_answering(database: Database) -> bool:
    """It is asked only after a failure, so a sleeping database is not kept awake."""
    if database.is_failing:
        with suppress(Unavailable, TimeoutError):
            await asyncio.wait_for(database.write(lambda tx: None), PROBE_WAIT)
    return not database.is_failing
