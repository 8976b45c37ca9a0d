"""A game against a rival, when the bot or its coach stops."""

import asyncio
import os
import re
import signal
import sys
from contextlib import suppress

import pytest

from core.money import HouseRules
from core.operator.audit import audit
from core.operator.existing import existing_app
from tests.benchmarks.usage import family
from tests.loopback import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It finds the workers in /proc.")

THEIR_MOVE = re.compile(r"Regular (?:put \w+ in slot (\d+)|discarded \w+)\.")
THEIR_SCORE = re.compile(r"Regular scored \d+ points?\.")


@pytest.fixture
async def bot(make_bot, database_url, migrated, alice):
    """With the process that plays the rivals running. A replaced worker may log a traceback."""
    bot = await make_bot(database_url=database_url).start()
    await ask_for_a_review(alice)
    yield bot
    signal_workers(bot, signal.SIGCONT)
    assert await bot.stop() == 0
    async with existing_app(database_url, HouseRules()) as app:
        assert (await audit(app)).problems == []


def signal_workers(bot, number):
    workers = set(family(bot.pid).values()) - {bot.pid}
    for pid in workers:
        with suppress(ProcessLookupError):
            os.kill(pid, number)
    return workers


async def start(user):
    choices = await user.press((await user.slash("play")).message, "Rival")
    return (await user.press(choices.message, "Regular")).message


async def place(user, board, slots):
    for slot in slots:
        board = (await user.press(board, str(slot))).message
        assert str(slot) not in board.buttons
    return board


async def ask_for_a_review(user):
    board = await place(user, (await user.slash("solitaire")).message, range(1, 17))
    await user.press(board, "Review")


async def in_time(discord, message, pattern):
    """The message, once an edit has made it say this."""
    await until(lambda: pattern.search(discord.latest(message).text))
    return discord.latest(message)


async def test_a_game_goes_on_after_kill_9_with_the_same_rival_moves(bot, discord, store, alice):
    board = await in_time(discord, await place(alice, await start(alice), [1]), THEIR_MOVE)
    (moves,) = await store.run("SELECT moves FROM rival_games")
    await bot.kill()
    await bot.start()

    for slot, theirs in zip(range(2, 16), moves.split()[1:], strict=False):
        board = await place(alice, board, [slot])
        assert THEIR_MOVE.search(board.text)[1] == (theirs if int(theirs) <= 16 else None)
    assert THEIR_SCORE.search((await place(alice, board, [16])).text)
    assert await store.run("SELECT moves FROM rival_games") == [moves]


async def test_a_rival_that_kill_9_cut_off_plays_after_the_restart(bot, discord, alice):
    assert signal_workers(bot, signal.SIGSTOP)
    board = await place(alice, await start(alice), range(1, 16))
    os.killpg(bot.pid, signal.SIGKILL)
    await bot.exit_code()
    await bot.start()
    assert await in_time(discord, await place(alice, board, [16]), THEIR_SCORE)


async def test_a_late_lesson_leaves_the_next_game_alone(bot, discord, alice):
    board = await in_time(discord, await place(alice, await start(alice), [1]), THEIR_MOVE)
    assert signal_workers(bot, signal.SIGSTOP)
    result = await place(alice, board, range(2, 17))
    again = (await alice.press(result, "Play again")).message
    signal_workers(bot, signal.SIGCONT)
    await ask_for_a_review(alice)  # It waits its turn behind the lesson.
    assert again.id == result.id
    assert discord.latest(result).buttons == again.buttons


@pytest.mark.parametrize("first", [[], ["Home"]], ids=["one press", "two presses"])
async def test_a_slow_late_edit_leaves_the_next_game_alone(bot, discord, alice, first):
    board = await in_time(discord, await place(alice, await start(alice), [1]), THEIR_MOVE)
    board = await place(alice, board, range(2, 16))
    limit = discord.faults.limit_once("PATCH /webhooks", 1)
    result = await place(alice, board, [16])
    await until(lambda: limit.hits)
    presses = [alice.press(result, label) for label in (*first, "Play again")]
    again = [(await press).message for press in presses][-1]
    await asyncio.sleep(1.5)  # for the edit, if it were still to come
    assert "1" in again.buttons and discord.latest(result).buttons == again.buttons


@pytest.mark.parametrize("name", ["SIGSTOP", "SIGKILL"])
async def test_no_move_waits_for_the_coach_and_the_result_follows(bot, discord, alice, name):
    assert signal_workers(bot, signal.Signals[name])
    board = await place(alice, await start(alice), [1])
    assert name == "SIGKILL" or not THEIR_MOVE.search(board.text)
    board = await place(alice, board, range(2, 17))
    assert "Play again" in (await in_time(discord, board, THEIR_SCORE)).buttons
