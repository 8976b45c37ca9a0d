"""Drawing charts in the worker."""

import asyncio
from functools import partial

from core.charts import Chart, draw
from core.runtime.app import App, Caller
from core.runtime.refusals import CoachBusy

TIME_LIMIT = 5  # seconds


async def draw_charts(app: App, caller: Caller, *charts: Chart) -> bytes | None:
    """One PNG, or None if the coach is too busy: a screen is still worth showing without it."""
    try:
        with app.worker.backlog.admit(caller.id):
            return await asyncio.wait_for(app.worker.slow(partial(draw, *charts)), TIME_LIMIT)
    except (CoachBusy, TimeoutError):
        return None
