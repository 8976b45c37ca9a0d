import asyncio

import pytest

from tests.loopback import Interaction, until
from tests.process.screens import bankroll, bankroll_after, hand


@pytest.mark.parametrize("lose", [Interaction.drop_reply, Interaction.reject_reply])
async def test_a_round_whose_reply_was_lost_is_shown_again(
    make_bot, database_url, store, alice, lose
):
    await make_bot(database_url=database_url).start()
    assert (await lose(alice.slash("21", wager="5"))).message is None
    dealt = (await alice.slash("21")).message
    assert bankroll(dealt) == 1_500

    await lose(alice.press(dealt, "Hold"))
    finished = (await alice.press(dealt, "Hold")).message
    assert sum(await store.ledger(alice)) == bankroll_after(finished, 500)


async def test_a_round_whose_message_was_deleted_is_shown_again(bot, discord, alice):
    dealt = (await alice.slash("21", wager="5")).message
    discord.delete(dealt)
    shown = (await alice.slash("21", wager="10")).message
    assert (hand(shown), bankroll(shown)) == (hand(dealt), 1_500)


async def test_a_stalled_database_is_acknowledged_in_time_and_applied_once(
    bot, discord, store, alice
):
    bob = discord.user("bob")
    dealt = (await alice.slash("21", wager="5")).message
    discord.deadline = 3
    async with store.stalled():
        hit, deal = alice.press(dealt, "Hit"), bob.slash("21", wager="5")
        await until(lambda: hit.deferred and deal.deferred)
        await asyncio.sleep(4 - hit.acknowledged_after)
        assert hit.message is deal.message is None
    assert hand((await hit).message)[:-1] == hand(dealt)
    assert bankroll((await deal).message) == 1_500
    assert await store.ledger(bob) == [2_000, -500]
