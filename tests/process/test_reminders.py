"""Reminders, from the button to the DM."""

import asyncio

import pytest

from bot.features.reminders import button
from bot.framework.languages import catalogue
from core import reminders
from core.privacy import deletion
from core.runtime.app import Caller
from tests.duels import accepted
from tests.loopback import SERVER, errors, until
from tests.loopback.faults import OPENING_DMS, POSTS
from tests.loopback.messages import PATIENCE
from tests.support import BOB, hold_a_round, rows

HOUR = 3600


def caller(user):
    return Caller(user.id, user.name, SERVER.guild_id, user.name)


async def home(user):
    return (await user.slash("play")).message


async def subscribe(club, user):
    await hold_a_round(club.app, caller(user))
    return (await user.press(await home(user), "Remind me")).message


async def stored(club, query, expected):
    async with asyncio.timeout(PATIENCE):
        while await rows(club.app, query) != [(expected,)]:
            await asyncio.sleep(0.05)


async def sent_all(club):
    """Wait until no reminder is due or being claimed."""
    soon = int(club.discord.clock.now()) + 600
    due = f"SELECT count(*) FROM timers WHERE name = '{reminders.DUE}' AND due_at < {soon}"
    await stored(club, due, 0)


async def dm(club, user, number=1):
    await until(lambda: len(club.discord.dms(user)) >= number)
    return club.discord.dms(user)[number - 1]


async def test_a_reminder_leads_to_the_deal_and_can_be_stopped(club, discord, alice):
    await club.start()
    bob = discord.user("bob")
    await hold_a_round(club.app, caller(bob))
    answer = await subscribe(club, alice)
    tomorrow = int(discord.clock.now()) // HOUR * HOUR + 24 * HOUR
    assert f"<t:{tomorrow}:t>" in answer.text
    assert answer.is_private
    assert "Stop reminders" in (await alice.press(answer, "Home")).message.buttons

    await club.go_to(1, 12)
    sent = await dm(club, alice)
    assert sent.data["content"].startswith("Today's deal")
    assert not sent.is_v2
    board = (await alice.press(sent, "Daily deal")).message
    for slot in range(1, 17):
        board = (await alice.press(board, str(slot))).message
    assert "Game over!" in board.text
    assert "alice" in (await bob.slash("leaderboard", board="weekly")).message.text

    assert (await alice.press(sent, "Stop reminders")).message.labels == ["Home"]
    await club.go_to(1, 12)
    await sent_all(club)
    assert (discord.dms(alice), discord.dms(bob)) == ([sent], [])


async def test_a_duels_reminder_opens_the_board(club, discord, alice):
    await club.start()
    await subscribe(club, alice)
    state = await accepted(club.app, caller(alice), BOB)
    await club.go_to(1, 9.1)
    sent = await dm(club, alice)
    assert sent.text == f"Finish your duel with Bob. Time runs out <t:{state.due_at}:R>."
    assert list(sent.buttons) == ["Duel", "Stop reminders"]
    board = (await alice.press(sent, "Duel")).message
    assert board.is_private
    assert "1" not in (await alice.press(board, "1")).message.buttons


async def test_a_reminder_is_in_the_language_of_the_press(club, discord, alice):
    await club.start()
    await hold_a_round(club.app, caller(alice))
    german = discord.user("alice", id=alice.id, locale="de")
    await german.press(await home(alice), "Remind me")
    await club.go_to(1, 12)
    assert (
        (await dm(club, alice)).labels[0] == catalogue("de").gettext("Daily deal") != "Daily deal"
    )


async def test_a_press_can_leave_its_message_as_it_is(club, discord, alice):
    await club.start()
    await hold_a_round(club.app, caller(alice))
    shown = await home(alice)
    (pressed,) = (each for each in shown.components if each.get("label") == "Remind me")
    pressed["custom_id"] = button(are_on=False, as_new=True).action.custom_id
    answer = (await alice.press(shown, "Remind me")).message
    assert "Reminders are on" in answer.text
    assert discord.latest(shown) == shown


async def test_home_says_that_ignored_reminders_have_stopped(club, discord, alice):
    await club.start()
    await subscribe(club, alice)
    for number in (1, 2, 3):
        await club.go_to(1, 12)
        await dm(club, alice, number)
    await club.go_to(1, 12)
    await sent_all(club)
    shown = await home(alice)
    assert "three in a row" in shown.text
    assert "Remind me" in shown.buttons
    assert len(discord.dms(alice)) == 3
    await stored(club, "SELECT count(told_at) FROM reminders", 1)
    await club.go_to(1, 13)
    assert "three in a row" not in (await home(alice)).text


@pytest.mark.parametrize("error", [errors.DMS_CLOSED, errors.NO_SHARED_SERVER])
async def test_a_refusal_stops_them_and_is_never_repeated(club, discord, alice, error):
    await club.start()
    await subscribe(club, alice)
    discord.refuses_dms[alice.id] = error
    await club.go_to(1, 12)
    await stored(club, "SELECT state FROM reminders", "refused")
    assert "Discord refused a DM" in (await home(alice)).text
    await club.go_to(1, 12)
    await sent_all(club)
    assert discord.refusals == [error]


@pytest.mark.parametrize("error", [errors.DMS_TOO_FAST, errors.EDGE_LIMIT, errors.UNAVAILABLE])
async def test_other_failures_stop_nothing(club, discord, alice, error):
    bot = await club.start()
    await subscribe(club, alice)
    discord.faults.refuse(OPENING_DMS, error, times=1)
    await club.go_to(1, 12)
    await until(lambda: "not delivered" in bot.log)
    await club.go_to(0, 12.2)  # Nothing was posted, so it is tried again.
    await dm(club, alice)

    discord.faults.refuse(POSTS, error, times=1, takes_effect=True)
    await club.go_to(1, 12)  # This may have been posted, so it is not.
    await until(lambda: bot.log.count("not delivered") == 2)
    await club.go_to(0, 12.2)
    await sent_all(club)
    assert len(discord.dms(alice)) == 2
    assert "Stop reminders" in (await home(alice)).buttons


async def test_discord_pys_own_retry_posts_once(club, discord, alice):
    await club.start()
    await subscribe(club, alice)
    discord.faults.refuse(POSTS, errors.Error(502, 0, "Bad Gateway"), times=1, takes_effect=True)
    await club.go_to(1, 12)
    await until(lambda: sum(each.path.endswith("/messages") for each in discord.requests) == 2)
    assert len(discord.dms(alice)) == 1


@pytest.mark.parametrize("way", ["stop", "delete"])
async def test_nothing_follows_a_stop_made_while_the_dm_is_opened(club, discord, alice, way):
    await club.start()
    answer, bob = await subscribe(club, alice), discord.user("bob")
    await subscribe(club, bob)
    held = discord.faults.limit_once(OPENING_DMS, 60)
    await club.go_to(1, 12)
    await until(lambda: held.hits)
    if way == "stop":
        await alice.press(answer, "Stop reminders")
    else:
        await deletion.forget(club.app, alice.id)
    discord.clock.advance(60)
    await dm(club, bob)
    await until(lambda: sum(each.path.endswith("@me/channels") for each in discord.requests) == 3)
    await club.go_to(1, 12)
    await dm(club, bob, 2)
    assert discord.dms(alice) == []


@pytest.mark.parametrize(("held_at", "count"), [(OPENING_DMS, 1), (POSTS, 0)])
async def test_a_kill_may_lose_a_reminder_but_never_repeats_it(
    club, discord, alice, held_at, count
):
    bot = await club.start()
    await subscribe(club, alice)
    held = discord.faults.limit_once(held_at, 60)
    await club.go_to(1, 12)
    await until(lambda: held.hits)
    await bot.kill()
    await club.go_to(0, 12.2)
    await club.start()
    await sent_all(club)
    await until(lambda: len(discord.dms(alice)) == count)
    await club.go_to(1, 12)
    await sent_all(club)
    await dm(club, alice, count + 1)
    days = [int(discord.clock.age(each.id) // (12 * HOUR)) for each in discord.dms(alice)]
    assert days == [1] * count + [0]


async def test_restarts_presses_and_a_clock_set_back_repeat_none(club, discord, alice):
    bot = await club.start()
    await subscribe(club, alice)
    await club.go_to(1, 12)
    sent = await dm(club, alice)
    await alice.press(sent, "Stop reminders")
    await alice.press(await home(alice), "Remind me")
    await bot.stop()
    await club.go_to(-1, 13)
    await club.start()
    await alice.press(sent, "Stop reminders")
    await alice.press(await home(alice), "Remind me")
    await club.go_to(1, 13)
    await sent_all(club)
    await club.go_to(1, 13)
    assert discord.clock.age((await dm(club, alice, 2)).id) < HOUR
    assert len(discord.dms(alice)) == 2
