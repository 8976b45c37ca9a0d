"""Far more presses at once than the backlog admits."""

import asyncio

from core.runtime.backlog import Busy
from tests.benchmarks import report
from tests.benchmarks.stage import baseline, running

PRESSES = 2000


async def run(folder):
    report.table(f"{PRESSES:,} presses at once", "Played", "The slowest acknowledgement")
    for name, bot in (("Twenty-One", running), ("The baseline", baseline)):
        async with bot(folder) as stage:
            players = await stage.seat(PRESSES)
            answers = await asyncio.gather(*(player.press() for player in players))
        played = sum("Play again" in answer.message.buttons for answer in answers)
        busy = sum(answer.message.text == str(Busy()) for answer in answers)
        assert played and played + busy == PRESSES, f"{played} were played and {busy} refused."
        slowest = max(answer.acknowledged_after for answer in answers)
        report.row(name, f"{played:,}", f"{slowest:.1f} s")
