"""Whether the bot can do its work."""

import asyncio
import time
from contextlib import suppress

from bot.framework.features import FeatureBot
from core.errors import Unavailable
from core.operator.probe import probe
from core.runtime.app import App

PROBE_WAIT = 1  # seconds. A slower probe goes on, and the next check has its result.
LONGEST_PAUSE = 30  # seconds between two of the scheduler's ticks


async def check(bot: FeatureBot) -> dict[str, bool]:
    is_ticking = time.monotonic() - bot.scheduler.last_tick < LONGEST_PAUSE
    return {
        "gateway": _is_connected(bot),
        "database": await _is_answering(bot.app),
        "timers": is_ticking and not bot.scheduler.failing,
    }


def _is_connected(bot: FeatureBot) -> bool:
    """discord.py lists a shard only once it has first connected."""
    wanted = bot.shard_ids or range(bot.shard_count or 1)
    return all((shard := bot.get_shard(each)) and not shard.is_closed() for each in wanted)


async def _is_answering(app: App) -> bool:
    """It is asked only after a failure, so a sleeping database is not kept awake."""
    if app.database.is_failing:
        with suppress(Unavailable, TimeoutError):
            await asyncio.wait_for(probe(app), PROBE_WAIT)
    return not app.database.is_failing
