"""A bystander's moves while one user does their worst: any command, exports, or a deletion."""

import asyncio
import shutil
import sqlite3
import statistics
import time
from contextlib import closing
from functools import partial

from bot.framework.router import BACKLOG_PER_USER
from tests.benchmarks import report
from tests.benchmarks.boards import person
from tests.benchmarks.population import VETERAN_ROUNDS, populated
from tests.benchmarks.stage import running
from tests.loopback import SERVER

EXPORTED, DELETED = 10_000, VETERAN_ROUNDS  # games
SECONDS = 2  # for each command
PAUSE = 0.02  # between the bystander's moves
LIMIT = 2


async def _median(player, work):
    """The median of the moves that are made while `work` runs."""
    task = asyncio.ensure_future(work)
    times = await player.move_until(task.done, PAUSE)
    await task
    return statistics.median(times)


async def _flood(send):
    """Keep as many under way as one user may have."""
    ends_at = time.monotonic() + SECONDS

    async def repeat():
        while time.monotonic() < ends_at:
            await send()

    await asyncio.gather(*(repeat() for _ in range(BACKLOG_PER_USER)))


def _commands(discord):
    """Those that can be typed with no option."""
    return [
        command["name"]
        for command in discord.offered(SERVER)
        if command["type"] == 1
        and not any(
            each["type"] <= 2 or each.get("required") for each in command.get("options", [])
        )
    ]


async def _delete(stage, user):
    asked = await user.press((await user.slash("privacy")).message, "Delete my data")
    await user.press(asked.message, "Yes, delete it all")
    with closing(sqlite3.connect(stage.database)) as connection:
        while connection.execute("SELECT 1 FROM players WHERE user_id = ?", [user.id]).fetchone():
            await asyncio.sleep(0.5)


async def _measure(folder, games, floods):
    """`floods` gives the work to time, by label, for a user who has played that many games."""
    database = shutil.copy(await populated(folder, games), folder / f"floods-{games}.db")
    async with running(folder, database) as stage:
        stage.discord.deadline = 60
        (bystander,) = await stage.seat(1)
        await _median(bystander, asyncio.sleep(SECONDS))  # to start the worker
        alone = await _median(bystander, asyncio.sleep(SECONDS))
        report.note(f"A move with nobody else about, among {games:,} players", report.ms(alone))
        async for label, work in floods(stage, person(stage, 0)):
            ratio = await _median(bystander, work) / alone
            report.check(label, f"{ratio:.2f}", f"at most {LIMIT}", ratio <= LIMIT)


async def _commands_and_exports(stage, user):
    for name in _commands(stage.discord):
        yield f"Beside a flood of /{name}", _flood(partial(user.slash, name))
    shown = (await user.slash("privacy")).message
    exports = _flood(partial(user.press, shown, "Export my data"))
    yield f"Beside {BACKLOG_PER_USER} exports of {EXPORTED:,} games", exports


async def _deletion(stage, user):
    yield f"Beside the deletion of {DELETED:,} games", _delete(stage, user)


async def run(folder):
    report.heading("Floods: a bystander's median move, as a multiple of the usual")
    await _measure(folder, EXPORTED, _commands_and_exports)
    await _measure(folder, DELETED, _deletion)
