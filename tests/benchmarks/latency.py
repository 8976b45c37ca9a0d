"""One press at a time, on a new database."""

import asyncio
import statistics

from tests.benchmarks import report
from tests.benchmarks.stage import baseline, running

PRESSES = 500
PAUSE = 0.01  # seconds, so that each press finds the bot idle


async def run(folder):
    ours, theirs = [], []
    async with running(folder) as real, baseline(folder) as plain:
        (player,), (plain_player,) = await real.seat(1), await plain.seat(1)
        for _ in range(PRESSES):
            for each, times in ((player, ours), (plain_player, theirs)):
                times.append(await each.move())
                await asyncio.sleep(PAUSE)
    report.table("A lone press", "Median", "99th percentile")
    for name, times in (("Twenty-One", ours), ("The baseline", theirs)):
        percentiles = statistics.quantiles(times, n=100, method="inclusive")
        report.row(name, report.ms(statistics.median(times)), report.ms(percentiles[-1]))
