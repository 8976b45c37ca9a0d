"""Far more presses at once than the backlog admits."""

import asyncio

from bot.framework.router import BACKLOG
from core.runtime.refusals import Busy
from tests.benchmarks import report
from tests.benchmarks.stage import baseline_of, running

PRESSES = 2000
DEADLINE = 3


async def _burst(stage):
    players = await stage.seat(PRESSES)
    stage.discord.deadline = 60  # so that a late answer is timed, and not turned away
    answers = await asyncio.gather(*(player.press() for player in players))
    return answers, max(answer.acknowledged_after for answer in answers)


async def run(folder):
    report.heading(f"Burst: {PRESSES:,} players press Hold at once, with a backlog of {BACKLOG:,}")
    async with running(folder) as real, baseline_of(real, folder) as bare:
        answers, slowest = await _burst(real)
        _, bare_slowest = await _burst(bare)
    played = sum("Play again" in answer.message.buttons for answer in answers)
    busy = sum(answer.message.text == str(Busy()) for answer in answers)
    report.check(
        "Played + told the bot is busy", f"{played} + {busy}", "all", played + busy == PRESSES
    )
    report.note("Deferred before the answer", str(sum(answer.deferred for answer in answers)))
    report.within("The slowest acknowledgement", slowest, DEADLINE)
    report.note("The baseline's", report.ms(bare_slowest))
