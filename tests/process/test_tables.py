import asyncio
import itertools
import re
import sys
import time

import pytest

from core.cards import Deck
from tests.loopback import (
    COMMANDS_ONLY,
    DM,
    OTHER_SERVER,
    PRIVATE_THREAD,
    SERVER,
    USER_INSTALLED,
    errors,
    until,
)
from tests.loopback.messages import PATIENCE
from tests.loopback.process import LAUNCHER

WAIT = 4  # seconds, in place of a minute


def hurry(refund_after):
    """The command for a bot whose tables have short time limits."""
    script = f"""
import runpy
from core.modes.tables import clock, rounds, state, use_cases
clock.WAIT = rounds.WAIT = state.WAIT = use_cases.WAIT = {WAIT}
rounds.REFUND_AFTER = {refund_after}
runpy.run_path({str(LAUNCHER)!r}, run_name="__main__")
"""
    return [sys.executable, "-P", "-c", script, "run"]


@pytest.fixture
async def hurried(make_bot, database_url, migrated, request):
    refund_after = getattr(request, "param", 900)
    bot = await make_bot(database_url=database_url, command=hurry(refund_after)).start()
    yield bot
    assert "Traceback" not in bot.log


async def stored(store, query):
    """Wait until the query finds something."""
    async with asyncio.timeout(PATIENCE):
        while not (found := await store.run(query)):
            await asyncio.sleep(0.05)
    return found


def expire_tokens(discord):
    for interaction in discord.interactions.values():
        interaction.expire()


async def open_table(discord, players):
    """A lobby with all of them seated, the first as its host."""
    lobby = (await players[0].slash("table")).message
    openers = await asyncio.gather(*(player.press(lobby, "Join") for player in players))
    await asyncio.gather(*(p.submit(o, "5") for p, o in zip(players, openers, strict=True)))
    await until(lambda: f"{len(players)} of 7" in discord.latest(lobby).text)
    return discord.latest(lobby)


def hand_sizes(message):
    return [len(cards.split()) for cards in re.findall(r"^`(.+) \(\d+\)`$", message.text, re.M)]


async def test_seven_presses_at_once_leave_the_newest_state(bot, discord):
    players = [discord.user(f"player{number}") for number in range(7)]
    lobby = await open_table(discord, players)
    dealt = (await players[0].press(lobby, "Deal")).message
    assert hand_sizes(dealt) == [2] * 7

    # The replies that set out first arrive last.
    discord.lag = itertools.chain([0.7, 0.6, 0.5, 0.4, 0.3, 0.2], itertools.repeat(0)).__next__
    await asyncio.gather(*(player.press(dealt, "Hit") for player in players))
    assert await bot.stop() == 0  # Now no edit is still on its way.
    assert hand_sizes(discord.latest(dealt)) == [3] * 7


async def test_a_table_deals_itself_after_a_restart(make_bot, database_url, discord, store, alice):
    bot = await make_bot(database_url=database_url).start()
    lobby = await open_table(discord, [alice])
    await bot.kill()
    await store.run("UPDATE table_rounds SET deal_at = 1")
    await bot.start()
    await until(lambda: "Hit" in discord.latest(lobby).buttons)
    assert await store.ledger(alice) == [2_000, -500]


@pytest.mark.parametrize("place", [COMMANDS_ONLY, PRIVATE_THREAD], ids=["install", "thread"])
async def test_an_edit_that_the_bot_may_not_make_uses_an_interaction(
    hurried, discord, alice, place
):
    lobby = await open_table(discord, [alice.at(place)])
    await until(lambda: "Hit" in discord.latest(lobby).buttons)
    await until(lambda: "forced hold" in discord.latest(lobby).text)


@pytest.mark.parametrize("hurried", [WAIT + 2], indirect=True)
async def test_a_hand_that_is_never_shown_is_refunded(hurried, discord, store, alice):
    lobby = await open_table(discord, [alice.at(COMMANDS_ONLY)])
    expire_tokens(discord)
    await stored(store, "SELECT 1 FROM games WHERE state = 'void' AND moves = ''")
    assert await store.ledger(alice) == [2_000, -500, 500]
    assert "returned" in (await alice.press(lobby, "Deal")).message.text


async def test_a_turn_starts_once_discord_takes_edits_again(hurried, discord, store, alice):
    lobby = await open_table(discord, [alice])
    expire_tokens(discord)
    refusals = discord.faults.refuse_edits(errors.UNAVAILABLE, times=2)
    await until(lambda: refusals.hits == 2)
    assert await store.run("SELECT idle_at FROM table_turns") == [None]
    await until(lambda: "Hit" in discord.latest(lobby).buttons)
    await stored(store, "SELECT idle_at FROM table_turns WHERE idle_at IS NOT NULL")


async def test_redraws_go_on_after_a_long_global_rate_limit(hurried, discord, alice):
    lobby = await open_table(discord, [alice])
    limit = discord.faults.rate_limit(11)
    await until(lambda: "Hit" in discord.latest(lobby).buttons)
    assert limit.hits
    await until(lambda: "forced hold" in discord.latest(lobby).text)


@pytest.mark.parametrize("what", ["bot", "gateway"])
async def test_a_fresh_turn_follows_an_outage(hurried, discord, store, alice, what):
    dealt = (await alice.press(await open_table(discord, [alice]), "Deal")).message
    (idle_at,) = await stored(store, "SELECT idle_at FROM table_turns WHERE idle_at IS NOT NULL")
    await (hurried.kill() if what == "bot" else discord.gateway.go_down(resumable=True))
    await until(lambda: time.time() > idle_at + 1.5)
    assert await store.run("SELECT moves FROM games") == [""]
    back_at = int(time.time())
    await (hurried.start() if what == "bot" else discord.gateway.come_back())
    hurried.clear_log()  # discord.py logs a traceback for each connection that fails.
    await until(lambda: "forced hold" in discord.latest(dealt).text)
    assert await store.run(f"SELECT COUNT(*) FROM games WHERE ended_at >= {back_at + WAIT}") == [1]


async def test_a_double_click_on_hit_takes_one_card(bot, discord, store, alice):
    dealt = (await alice.press(await open_table(discord, [alice]), "Deal")).message
    await store.run(f"UPDATE games SET deck = '{Deck.stacked(Deck.parse('2C KH 2D QH 2H 2S'))}'")
    first = await alice.press(dealt, "Hit")
    for gap, cards in ((0.45, 3), (0.8, 4)):
        discord.clock.advance(gap - discord.clock.age(first.id))
        assert hand_sizes((await alice.press(dealt, "Hit")).message) == [cards]


async def test_a_host_has_one_lobby_however_often_they_ask(bot, discord, store, alice):
    for _ in range(4):
        await asyncio.gather(*(alice.slash("table") for _ in range(10)))
    assert "another table open" in (await alice.at(OTHER_SERVER).slash("table")).message.text
    assert len([each for each in discord.history(SERVER) if "Join" in each.buttons]) == 1
    assert await store.run("SELECT COUNT(*) FROM games") == [1]


async def test_a_table_needs_a_server_that_has_the_bot(bot, store, alice):
    for place in (USER_INSTALLED, DM):
        refusal = (await alice.at(place).slash("table")).message
        assert refusal.is_private
        assert "server" in refusal.text
    assert await store.run("SELECT id FROM games") == []
    assert "Join" in (await alice.at(OTHER_SERVER).slash("table")).message.buttons
