import asyncio
from dataclasses import replace

import pytest

from tests.loopback import DM, SERVER, USER_INSTALLED
from tests.process.screens import bankroll, bankroll_after, hand

pytestmark = pytest.mark.usefixtures("bot")


async def answers(*interactions):
    return [each.message for each in await asyncio.gather(*interactions)]


async def test_ten_deals_at_once_take_one_wager(alice, store):
    places = [replace(SERVER, channel_id=SERVER.channel_id + 100 + at) for at in range(10)]
    shown = await answers(*(alice.at(place).slash("21", wager="20") for place in places))
    assert len({hand(message) for message in shown if "Hit" in message.buttons}) == 1
    assert await store.ledger(alice) == [2_000, -2_000]


async def test_a_double_hit_takes_one_card(alice, store):
    dealt = (await alice.slash("21", wager="5")).message
    first, second = await answers(alice.press(dealt, "Hit"), alice.press(dealt, "Hit"))
    assert hand(first) == hand(second)
    assert hand(first)[:-1] == hand(dealt)


async def test_a_double_hold_settles_once(alice, store):
    dealt = (await alice.slash("21", wager="5")).message
    first, second = await answers(alice.press(dealt, "Hold"), alice.press(dealt, "Hold"))
    ledger = await store.ledger(alice)
    assert len(ledger) == 3
    assert sum(ledger) == bankroll(first) == bankroll(second) == bankroll_after(first, 500)


async def test_a_stale_press_makes_no_move_and_shows_the_current_state(alice, store):
    dealt = (await alice.slash("21", wager="5")).message
    finished = (await alice.press(dealt, "Hold")).message
    for attached in (dealt, finished):
        shown = (await alice.press(dealt, "Hit", attached=attached)).message
        assert (hand(shown), bankroll(shown)) == (hand(dealt), bankroll(finished))

    again = (await alice.press(finished, "Play again")).message
    for stale, label in ((dealt, "Hit"), (dealt, "Hold"), (finished, "Play again")):
        shown = (await alice.press(stale, label)).message
        assert (hand(shown), shown.buttons) == (hand(again), again.buttons)
    assert len(await store.ledger(alice)) == 4


async def test_two_slots_pressed_at_once_place_one_card(alice):
    board = (await alice.slash("solitaire")).message
    for shown in await answers(alice.press(board, "1"), alice.press(board, "2")):
        assert len(board.buttons.keys() - shown.buttons.keys()) == 1


async def test_a_typed_wager_survives_a_restart(bot, alice):
    assert (await alice.autocomplete("21", wager="")).choices
    choices = (await alice.slash("21")).message
    opener = await alice.press(choices, "Other…")
    await bot.kill()
    await bot.start()
    assert bankroll((await alice.submit(opener, "2,50")).message) == 1_750


async def test_one_bankroll_follows_a_player_into_dms_and_user_installs(alice):
    dealt = (await alice.at(USER_INSTALLED).slash("21", wager="5")).message
    for place in (SERVER, DM, replace(DM, has_bot=False)):
        assert hand((await alice.at(place).slash("21")).message) == hand(dealt)
    finished = (await alice.press(dealt, "Hold")).message
    assert bankroll((await alice.at(DM).slash("bankroll")).message) == bankroll_after(finished, 500)
    for place in (USER_INSTALLED, DM):
        assert "alice" in (await alice.at(place).slash("leaderboard")).message.text


async def test_200_players_press_while_a_leaderboard_is_read(discord, alice, store):
    players = [discord.user(f"player{number}") for number in range(200)]
    dealt = await answers(*(player.slash("21", wager="5") for player in players))
    holds, boards = [], []
    for at, (player, message) in enumerate(zip(players, dealt, strict=True)):
        holds.append(player.press(message, "Hold"))
        if at % 20 == 0:
            boards.append(player.slash("leaderboard"))

    finished = await answers(*holds)
    assert all("$" in board.text and "player" in board.text for board in await answers(*boards))
    assert all(bankroll(message) == bankroll_after(message, 500) for message in finished)
    assert sum(await store.run("SELECT amount FROM ledger")) == sum(map(bankroll, finished))


async def test_a_round_in_the_released_form_plays_on_in_the_new_one(discord, alice):
    shown = (await alice.slash("21", wager="5")).message
    for label in ("Hint", "Hold", "Play again"):
        buttons = [part for part in shown.components if "custom_id" in part]
        old = {
            "flags": 0,
            "content": "Released",
            "components": [{"type": 1, "components": buttons}],
        }
        released = discord.messages[shown.id] = replace(shown, data=shown.data | old)
        (full,) = (each for each in released.buttons if each.startswith(label))
        shown = (await alice.press(released, full)).message
        assert (shown.id, shown.is_v2) == (released.id, True)
        assert "Released" not in shown.text
    assert "??" in shown.text


async def test_a_late_second_press_of_play_again_stakes_nothing(discord, alice, store):
    finished = (await alice.press((await alice.slash("21", wager="1")).message, "Hold")).message
    latest = (
        await alice.press((await alice.press(finished, "Play again")).message, "Hold")
    ).message
    before = await store.ledger(alice)
    assert (await alice.press(finished, "Play again")).message.is_private
    assert (await store.ledger(alice), discord.latest(latest).text) == (before, latest.text)
