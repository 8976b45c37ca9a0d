"""Interactions that come twice or all at once, or are answered late."""

import asyncio

from bot.cli.run import CONNECTIONS
from tests.loopback import until
from tests.loopback.places import SERVER


async def test_an_interaction_that_comes_again_does_nothing_even_after_a_restart(
    bot, discord, store, alice
):
    deal = await alice.slash("21", wager="5")
    await alice.press(deal.message, "Hold")
    lobby = (await alice.slash("table")).message
    join = await alice.submit(await alice.press(lobby, "Join"), "1")
    await alice.press(join.message, "Leave")
    ledger = await store.ledger(alice)
    for _ in ("this process", "the next"):
        for interaction in (deal, join):
            discord.redeliver(interaction)
        await alice.slash("fairness")  # a write, which waits behind any that they cause
        assert await store.ledger(alice) == ledger
        await bot.kill()
        await bot.start()


async def test_a_refusal_after_a_public_deferral_is_private(bot, discord, store, alice):
    async with store.stalled():
        rebuy = alice.slash("rebuy")
        await until(lambda: rebuy.deferred)
        assert not discord.messages[rebuy.original_id].is_private
    assert (await rebuy).message.is_private
    assert discord.history(SERVER) == [rebuy.message]


async def test_one_export_at_a_time_for_each_user(bot, discord, alice):
    people = [alice, discord.user("bob")]
    for person in people:
        await person.slash("21", wager="5")
    hers, his = [(await person.slash("privacy")).message for person in people]
    presses = [alice.press(hers, "Export my data") for _ in range(2)]
    answers = await asyncio.gather(*presses, people[1].press(his, "Export my data"))
    assert ["being prepared" in each.message.text for each in answers] == [False, True, False]


async def test_a_burst_shares_a_bounded_number_of_connections(bot, discord):
    discord.lag = lambda: 1
    users = [discord.user(f"player{number}") for number in range(CONNECTIONS + 100)]
    await asyncio.gather(*(user.slash("help") for user in users))
    answers = [request for request in discord.requests if "token" in request.parts]
    assert len({answer.transport for answer in answers}) <= CONNECTIONS
