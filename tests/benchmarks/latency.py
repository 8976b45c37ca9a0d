"""One press at a time: on a new database, and as the number of players grows."""

import asyncio
import random
import statistics

from tests.benchmarks import report
from tests.benchmarks.boards import PLAYERS, person
from tests.benchmarks.population import SEED, SERVER_SHARE, populated
from tests.benchmarks.stage import WAGER, baseline_of, running

PRESSES = 500
PAUSE = 0.01  # seconds, so that each press finds the bot idle
FEW = 1000
PICKED = 500
LONE_LIMIT = 5  # times the baseline's
GROWTH_LIMIT = 1.5


async def _lone_press(folder):
    times, bare_times = [], []
    async with running(folder) as real, baseline_of(real, folder) as bare:
        (player,), (bare_player,) = await real.seat(1), await bare.seat(1)
        for _ in range(PRESSES):
            for each, taken in ((player, times), (bare_player, bare_times)):
                taken.append(await each.move())
                await asyncio.sleep(PAUSE)
    median, bare_median = statistics.median(times), statistics.median(bare_times)
    report.note(f"A lone press, median of {PRESSES}", report.ms(median))
    report.note("A lone press, 99th percentile", report.ms(report.percentile(times, 99)))
    report.note("The baseline's median", report.ms(bare_median))
    report.at_most("A lone press, in times the baseline's", median / bare_median, LONE_LIMIT)


async def _round(user):
    """The seconds for a deal and for a hold."""
    dealt = await user.slash("21", wager=WAGER)
    held = await user.press(dealt.message, "Hold")
    assert "Play again" in held.message.buttons, held.message
    return dealt.answered_after, held.answered_after


async def _growth(folder):
    files = {count: await populated(folder, count) for count in (FEW, PLAYERS)}
    rng = random.Random(SEED)
    # Nobody is picked twice, and the two who are broke are left out.
    picks = {count: rng.sample(range(SERVER_SHARE + 1, count), PICKED) for count in files}
    times = {count: [] for count in files}
    async with running(folder, files[FEW]) as few, running(folder, files[PLAYERS]) as many:
        for turn in range(PICKED):
            for count, stage in ((FEW, few), (PLAYERS, many)):
                times[count] += await _round(person(stage, picks[count][turn]))
    # The mean, because it includes the checkpoints that a median would hide.
    means = {count: statistics.mean(each) for count, each in times.items()}
    for count, mean in means.items():
        report.note(f"A move among {count:,} players, mean of {2 * PICKED:,}", report.ms(mean))
    report.at_most("Their ratio", means[PLAYERS] / means[FEW], GROWTH_LIMIT)


async def run(folder):
    report.heading("Latency: one press at a time")
    await _lone_press(folder)
    await _growth(folder)
