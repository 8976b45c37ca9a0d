"""A machine that misbehaves: its clock is wrong, or a worker hangs."""

import os
import signal
import sys

import pytest

from core.days import DAY
from core.money import HouseRules
from core.operator.audit import audit
from core.operator.existing import existing_app
from tests.benchmarks.usage import PROC, family
from tests.loopback import until

# The bot, on a machine whose clock is this many seconds fast.
FAST = """
import time
real = time.time
time.time = lambda: real() + {seconds}
from tests.loopback.launcher import point_at_loopback
point_at_loopback()
from bot.cli.main import app
app(["run"])
"""
TIMED = (
    "SELECT board FROM standings WHERE board LIKE 'daily%' ORDER BY 1",
    "SELECT state FROM games ORDER BY id",
    "SELECT digest FROM tombstones",
)


async def finish_daily(user):
    board = (await user.slash("daily")).message
    for slot in range(1, 17):
        board = (await user.press(board, str(slot))).message


async def test_a_start_with_the_clock_three_days_fast_destroys_nothing(
    bot, make_bot, database_url, discord, store, alice
):
    bob, carol = discord.user("bob"), discord.user("carol")
    await finish_daily(alice)
    board = (await bob.slash("daily")).message
    await carol.slash("daily")
    asked = await carol.press((await carol.slash("privacy")).message, "Delete my data")
    await carol.press(asked.message, "Yes, delete it all")
    await bob.slash("duel")
    await bot.stop()
    before = [await store.run(query) for query in TIMED]
    assert all(before)

    command = [
        sys.executable,
        "-c",
        f"import sys; sys.path[:] = {sys.path}" + FAST.format(seconds=3 * DAY),
    ]
    fast = await make_bot(database_url=database_url, command=command).start()
    assert "seconds fast" in fast.log
    assert "Card to place" in (await bob.press(board, "1")).message.text
    await fast.stop()
    assert [await store.run(query) for query in TIMED] == before
    async with existing_app(database_url, HouseRules()) as app:
        assert (await audit(app)).problems == []


async def test_a_move_is_dated_by_its_interaction_when_the_clock_falls_behind(
    bot, discord, store, alice
):
    discord.clock.advance(3 * DAY)
    await alice.slash("21", wager="5")
    assert await store.run("SELECT started_at FROM games") == [
        pytest.approx(discord.clock.now(), abs=60)
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the worker in /proc.")
async def test_a_hung_worker_is_replaced_and_holds_up_no_board_and_no_stop(bot, alice):
    def hang_workers():
        workers = set(family(bot.pid).values()) - {bot.pid}
        for pid in workers:
            os.kill(pid, signal.SIGSTOP)
        return workers

    dealt = (await alice.slash("21", wager="5")).message
    await alice.press(dealt, "Hint")
    hung = hang_workers()
    assert hung
    hint = alice.press(dealt, "Hint")
    await alice.slash("leaderboard", board="daily")
    assert hint.message is None
    assert "coach is busy" in (await hint).message.text
    assert "Hold" in (await alice.press(dealt, "Hint")).message.text

    hung = hang_workers()
    assert await bot.stop() == 0
    await until(lambda: not any((PROC / str(pid)).exists() for pid in hung))
