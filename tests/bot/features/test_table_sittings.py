"""A table lasts the evening."""

import hashlib
import re

import pytest

from bot.features.tables import screens
from bot.framework.screen import Tone
from tests.bot.features.test_tables import CARDS, seat_both
from tests.bot.people import colour, labels, parts
from tests.support import LOSE


@pytest.fixture
async def table(alice, bob, stack):
    """Alice has won $7.50 with a wager of $5.00, and Bob has lost $10.00."""
    stack(CARDS)
    return await hold_both(alice, bob, await alice.press(await seat_both(alice, bob), "Deal"))


@pytest.fixture
def wait(env, clock):
    async def wait(seconds):
        clock.advance(seconds)
        await env.advance_time(1)

    return wait


async def hold_both(alice, bob, table):
    return await bob.press(await alice.press(table, "Hold"), "Hold")


async def prompt_of(person, table, label):
    return str((await person.member.click(table, label=label)).modal)


async def test_play_again_keeps_wagers_cards_and_totals(alice, bob, table, wait):
    assert colour(table) == Tone.WON.value
    assert labels(table) == ["Check the shuffle", "Play again", "Join"]
    ids = {part["custom_id"] for part in parts(table)[1:]}
    for _ in ("a press", "and a double click"):
        assert (await alice.press(table, "Play again")).id == table.id
    assert ids <= {part["custom_id"] for part in parts(table)}
    await wait(10)
    await bob.press(table, "Play again")
    await wait(4)
    for part in ("9S 8C (17)", "KH QD (20)", "**Alice** · $5.00", "**Bob** · $10.00"):
        assert part in table.text
    await wait(1)
    assert (colour(table), labels(table)[0]) == (Tone.OPEN.value, "Hit")
    assert "Alice leads\n-# Alice · +$7.50\n-# Bob · -$10.00" in table.text
    await hold_both(alice, bob, table)
    assert "Alice · +$15.00\n-# Bob · -$20.00" in table.text


async def test_leaving_again_puts_the_deal_back(alice, bob, table, wait):
    await bob.press(await alice.press(table, "Play again"), "Play again")
    await bob.press(table, "Leave")
    await wait(59)
    assert "1 of 7" in table.text
    await wait(1)
    assert "1 to play" in labels(table)


async def test_join_fills_in_the_bankroll_and_a_wager(bob, newcomer, table):
    assert re.search(r"you have \$10\.00.*'\$10\.00'", await prompt_of(bob, table, "Join"))
    carol = newcomer("Carol")
    assert re.search(r"you have \$20\.00.*'\$5\.00'", await prompt_of(carol, table, "Play again"))
    assert "0 of 7" in table.text
    await carol.type(table, "Join", "3")
    assert "**Carol** · $3.00" in table.text


async def test_a_last_wager_that_is_now_too_much_is_asked_for_again(bob, table, stack):
    stack(LOSE)
    await bob.hold_a_round("4")
    picker = await bob.press(table, "Play again")
    assert picker.ephemeral
    await bob.press(picker, "$2")
    assert "**Bob** · $2.00" in table.text


async def test_the_next_fingerprint_is_there_before_any_stake(alice, bob, newcomer, table, wait):
    carol = newcomer("Carol")
    before = await carol.press(table, "Check the shuffle")
    assert before.ephemeral
    promised = re.search(r"Next fingerprint: (\w+)", before.text)[1]
    await bob.press(await alice.press(table, "Play again"), "Play again")
    assert (await carol.press(table, "Check the shuffle")).text == before.text
    await wait(5)
    during = (await carol.press(table, "Check the shuffle")).text
    assert (promised in during, "Secret:" in during) == (True, False)
    await hold_both(alice, bob, table)
    assert not re.search("[0-9a-f]{64}", table.text)
    after = (await carol.press(table, "Check the shuffle")).text
    secret = re.search(r"twentyone verify (\w+)", after)[1]
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == promised


async def test_a_released_play_again_still_only_opens_the_lobby(alice, bob, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr(screens.PlayAgain, "code", "table.again")
        table = await hold_both(alice, bob, await alice.press(await seat_both(alice, bob), "Deal"))
    assert "0 of 7" in (await alice.press(table, "Play again")).text


async def test_a_table_that_closed_without_a_deal_can_be_opened_again(alice, bob, table, wait):
    for _ in range(2):
        await alice.press(await alice.press(table, "Play again"), "Leave")
        await wait(60)
        assert "closed without a deal" in table.text
    await bob.type(await alice.press(table, "Play again"), "Join", "2")
    assert "Hit" in labels(await alice.press(table, "Deal"))
