from tests.bot.people import labels, parts
from tests.support import LOSE

CARDS = "KH 2C 9S QD 3C 8C 4D"


async def seat_both(alice, bob):
    table = await alice.slash("table")
    await alice.type(table, "Join", "5")
    return await bob.type(table, "Join", "half")


async def test_a_round_in_one_message(alice, bob, stack):
    stack(CARDS)
    table = await seat_both(alice, bob)
    assert "Fingerprint" in table.text
    assert "**Bob** · $10.00" in table.text
    await alice.press(table, "Deal")
    assert labels(table) == ["Hit", "Hold", "2 to play"]
    await bob.press(table, "Hit")
    await alice.press(table, "Hold")
    assert "Dealer  ?? 8C" in table.text
    assert "Secret" not in table.text
    await bob.press(table, "Hold")
    for part in ("9S 8C (17)", "wins $7.50", "loses $10.00", "2C 3C 4D (9)", "Secret"):
        assert part in table.text

    assert "not graded" in (await bob.choose(await bob.slash("history"), "#1 Table")).text
    assert (await bob.press(table, "Play again")).id == table.id
    assert labels(table) == ["Join", "Leave", "Deal"]
    assert "Last round: Alice wins $7.50; Bob loses $10.00." in table.text


async def test_a_refused_wager_asks_again_privately_and_then_reaches_the_table(alice):
    table = await alice.slash("table")
    refused = await alice.type(table, "Join", "500")
    assert refused.ephemeral
    await alice.press(refused, "$2")
    assert "**Alice** · $2.00" in table.text
    await alice.press(table, "Leave")
    assert "0 of 7" in table.text


async def test_the_clock_carries_a_table_through_restarts(env, new_bot, alice, bob, clock, stack):
    stack(CARDS)
    table = await seat_both(alice, bob)
    for buttons in (["Hit", "Hold", "2 to play"], ["Play again"]):
        clock.advance(60)
        await env.restart_bot(new_bot())
        assert labels(table) == buttons
    assert "Bankroll $27.50" in (await alice.slash("bankroll")).text


async def test_wagers_settle_after_the_message_is_deleted(env, alice, bob, clock, stack):
    stack(CARDS)
    await (await seat_both(alice, bob)).message.delete()
    for _ in range(2):
        clock.advance(60)
        await env.advance_time(1)
    assert "**Bankroll $27.50**\n```" in (await alice.slash("bankroll")).text
    assert "0 of 7" in (await alice.slash("table")).text


async def test_a_table_moves_only_when_its_message_is_gone(alice, bob, clock, env):
    table = await seat_both(alice, bob)
    pointer = await bob.slash("table")
    assert pointer.ephemeral
    assert f"/{table.id})" in pointer.text
    await table.message.delete()
    moved = await bob.slash("table")
    clock.advance(60)
    await env.advance_time(1)
    assert (moved.ephemeral, labels(moved)[0]) == (False, "Hit")


async def test_one_players_move_leaves_the_others_button_ids_alone(alice, bob, stack):
    stack(CARDS + " 2D")
    table = await alice.press(await seat_both(alice, bob), "Deal")
    ids = [part["custom_id"] for part in parts(table)[:2]]
    await bob.press(await bob.press(table, "Hit"), "Hit")
    assert "2C 3C 4D 2D" in table.text
    assert [part["custom_id"] for part in parts(table)[:2]] == ids


async def test_a_redraw_that_fails_is_tried_again(env, alice, bob, clock):
    table = await seat_both(alice, bob)
    env.inject_error("PATCH", "/channels/*/messages/*", status=503)
    env.inject_error("PATCH", "/webhooks/*", status=503)
    clock.advance(60)
    await env.advance_time(1)
    assert labels(table)[0] == "Join"
    clock.advance(1)
    await env.advance_time(1)
    assert labels(table)[0] == "Hit"


async def test_a_rebuy_at_a_table_leads_back_to_the_table(alice, stack):
    stack(LOSE)
    await alice.hold_a_round("all")
    table = await alice.slash("table")
    refused = await alice.type(table, "Join", "5")
    await alice.press(await alice.press(refused, "Rebuy"), "$5")
    assert "**Alice** · $5.00" in table.text
    assert "already have a seat, for $5.00" in (await alice.type(table, "Join", "1")).text


async def test_a_dm_is_told_why_not(alice):
    refused = (await alice.user.slash("table")).response
    assert refused.ephemeral
    assert "needs a server" in refused.text
