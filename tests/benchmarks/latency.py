"""One press at a time: on a new database, and as the number of players grows."""

import random
import statistics

from tests.benchmarks import report
from tests.benchmarks.boards import PLAYERS, person
from tests.benchmarks.population import SEED, SERVER_SHARE, populated
from tests.benchmarks.stage import WAGER, running

PRESSES = 500
PAUSE = 0.01  # seconds, so that each press finds the bot idle
FEW = 1000
PICKED = 500
LONE_LIMIT, GROWTH_LIMIT = 0.01, 1.5


async def _lone_press(folder):
    async with running(folder) as stage:
        (player,) = await stage.seat(1)
        left = iter(range(PRESSES))
        times = await player.move_until(lambda: next(left, None) is None, PAUSE)
    report.within(f"A lone press, median of {PRESSES}", statistics.median(times), LONE_LIMIT)
    report.note("A lone press, 99th percentile", report.ms(report.percentile(times, 99)))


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
    ratio = means[PLAYERS] / means[FEW]
    report.check("Their ratio", f"{ratio:.2f}", f"at most {GROWTH_LIMIT}", ratio <= GROWTH_LIMIT)


async def run(folder):
    report.heading("Latency: one press at a time")
    await _lone_press(folder)
    await _growth(folder)
