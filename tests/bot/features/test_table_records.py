"""A table says what ended it, has a host who can deal, and knows when a sitting is over."""

import json

import pytest

from core.admin import servers
from core.admin.seasons import end_season
from core.days import DAY
from core.modes import tables
from core.operator.audit import audit
from core.privacy import deletion, exports
from core.runtime.app import Caller
from tests.bot.features.test_table_sittings import hold_both, prompt_of
from tests.bot.features.test_tables import CARDS, seat_both
from tests.bot.people import labels, parts
from tests.faults.scenes import assert_sound, dealt_table, tamper
from tests.support import ALICE, BOB, GUILD, LOSE, hold_a_round, player


@pytest.fixture
async def table(alice, bob, stack):
    """Alice has won $7.50 with a wager of $5.00, and Bob has lost $10.00."""
    stack(CARDS)
    return await hold_both(alice, bob, await alice.press(await seat_both(alice, bob), "Deal"))


@pytest.fixture
def next_season(app, env):
    async def end():
        await end_season(app)
        await env.advance_time(1)

    return end


# A season's end


async def test_a_lobby_that_a_season_closed_says_so(alice, bob, next_season):
    table = await seat_both(alice, bob)
    await next_season()
    assert "The season ended before the deal, so every wager was returned." in table.text


async def test_a_round_that_a_season_held_says_so_everywhere(app, alice, bob, next_season):
    table = await alice.press(await seat_both(alice, bob), "Deal")
    await alice.press(table, "Hold")
    await next_season()
    assert "The season ended, so every open hand was held." in table.text
    for person in (alice, bob):
        history = await person.slash("history")
        assert "(season ended)" in history.text
        assert "(season ended)" in (await person.choose(history, "#1 Table")).text
    exported = json.loads((await exports.export(app, Caller(bob.id, "Bob"), 10**6)).data)
    assert exported["games"][0]["cut_short"] is True
    await assert_sound(app)


async def test_a_round_that_ended_by_itself_is_not_put_down_to_the_season(app):
    game = await dealt_table(app, ALICE)
    await tables.play(app, ALICE, game, 0, "hold")
    await app.database.write(lambda tx: tables.MODE.force_end(tx, game))
    assert not (await tables.look(app, game)).table.cut_short

    await tamper(app, "UPDATE table_rounds SET cut_short = TRUE")
    assert "a season ended it" in str((await audit(app)).problems)


# The host


async def test_pressing_join_and_cancelling_makes_nobody_the_host(alice, newcomer, table):
    await prompt_of(newcomer("Carol"), table, "Join")
    assert "says" not in table.text
    await alice.press(table, "Play again")
    assert "when Alice says" in table.text
    assert "Hit" in labels(await alice.press(table, "Deal"))


async def test_nor_does_a_refused_play_again(alice, bob, table, stack):
    stack(LOSE)
    await bob.hold_a_round("all")
    assert (await bob.press(table, "Play again")).ephemeral
    await alice.press(table, "Play again")
    assert "Hit" in labels(await alice.press(table, "Deal"))


async def played_round(app, stack):
    stack(CARDS)
    game = await dealt_table(app, ALICE, BOB)
    for who in (ALICE, BOB):
        await tables.play(app, who, game, 0, "hold")
    return game


async def sit_again(app, ended, who):
    game = (await tables.play_again(app, who, ended)).table.game_id
    return await tables.join(app, who, game, "2")


async def test_whoever_opened_the_next_lobby_finds_it_in_their_export(app, stack):
    await tables.play_again(app, BOB, await played_round(app, stack))
    exported = json.loads((await exports.export(app, BOB, 10**6)).data)
    assert exported["tables_hosted"] == [{"server": str(GUILD), "rounds": 1}]


# Who is waited for


@pytest.mark.parametrize(
    "bob_is", ["free", "broke", "banned", "out of rounds", "deleted", "being deleted", "elsewhere"]
)
async def test_nobody_waits_for_a_player_who_cannot_return(app, clock, stack, monkeypatch, bob_is):
    await servers.set_economy(app, ALICE, GUILD, servers.EconomyChange(True, daily_rounds=2))
    ended = await played_round(app, stack)
    if bob_is == "broke":
        await servers.adjust(app, ALICE, GUILD, BOB, -1_800, "All of it")
    elif bob_is == "banned":
        await servers.set_banned(app, ALICE, GUILD, BOB, True)
    elif bob_is == "out of rounds":
        await hold_a_round(app, BOB, "1")
    elif bob_is == "being deleted":
        monkeypatch.setattr(deletion, "GAMES_PER_STEP", 0)
    elif bob_is == "elsewhere":
        await servers.set_economy(app, ALICE, GUILD, servers.EconomyChange(True, daily_rounds=3))
        await dealt_table(app, player(1), BOB)
    if "deleted" in bob_is:
        await deletion.forget(app, BOB.id)
    shown = await sit_again(app, ended, ALICE)
    assert shown.deadline - clock() == (60 if bob_is == "free" else 5)


async def test_a_rebuy_at_the_table_puts_the_deal_back(env, clock, alice, bob, table, stack):
    stack(LOSE)
    await bob.hold_a_round("all")
    await alice.press(table, "Play again")
    assert f"Deals <t:{int(clock()) + 5}:R>" in table.text
    await bob.press(await bob.press(table, "Play again"), "Rebuy")
    await env.advance_time(1)
    assert f"Deals <t:{int(clock()) + 60}:R>" in table.text


# A new sitting


@pytest.mark.parametrize("after", ["a day", "a season", "a season that left its lobby open"])
async def test_a_table_used_again_starts_a_new_sitting(alice, table, clock, next_season, after):
    if "lobby" in after:
        await prompt_of(alice, table, "Join")
    if after == "a day":
        clock.advance(DAY)
    else:
        await next_season()
    await alice.type(table, "Join", "2")
    assert "sitting" not in table.text
    await alice.press(await alice.press(table, "Deal"), "Hold")
    assert "Bob" not in table.text
    assert "$7.50" not in table.text
    await alice.press(table, "Play again")
    assert "**This sitting**\n-# Alice" in table.text


async def test_a_sitting_outlasts_midnight_but_empty_lobbies_do_not_prolong_it(app, clock, stack):
    clock.advance(11 * 3600)
    game, totals = await played_round(app, stack), []
    for _ in range(2):
        clock.advance(7 * 3600)
        await tables.pass_deadline(app, game)
        shown = await tables.play_again(app, ALICE, game)
        game = shown.table.game_id
        totals.append(len(shown.totals))
    assert totals == [2, 0]


# Grey buttons


def grey(message):
    return [part["label"] for part in parts(message) if part["disabled"]]


async def test_a_lobby_says_why_its_buttons_are_grey(alice, newcomer):
    table = await alice.slash("table")
    assert grey(table) == ["Leave", "Deal"]
    assert "Leave and Deal need somebody in a seat." in table.text
    for number in range(7):
        await newcomer(f"Player {number}").type(table, "Join", "1")
    assert grey(table) == ["Join"]
    assert "The table is full. Open another with /table." in table.text
    assert "need somebody" not in table.text
