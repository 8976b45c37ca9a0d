"""Two processes on one PostgreSQL, each of which could send the same reminders."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from core import reminders
from core.days import DAY
from core.feature_list import open_app
from core.privacy import deletion
from tests.faults.races import race
from tests.faults.scenes import assert_sound, on_postgres
from tests.loopback import BotProcess, FakeDiscord, until
from tests.loopback.messages import PATIENCE
from tests.support import ALICE, hold_a_round, player

pytestmark = on_postgres


@pytest.fixture
async def prepared(app, clock):
    await hold_a_round(app, ALICE)
    await reminders.start(app, ALICE, "en-GB")
    clock.advance(DAY)
    assert await reminders.prepare(app, ALICE.id)


async def test_one_of_two_claims_gets_it(app, other, prepared):
    claims = await race(app, *(reminders.claim(each, ALICE.id) for each in (app, other)))
    assert set(claims) == {None, reminders.DealReminder("en-GB", is_started=False)}
    await assert_sound(app)


@pytest.mark.parametrize("end", [reminders.stop, lambda app, who: deletion.forget(app, who.id)])
async def test_a_claim_that_races_a_stop_leaves_no_timer(app, other, prepared, end):
    results = await race(app, reminders.claim(app, ALICE.id), end(other, ALICE))
    assert not any(isinstance(each, Exception) for each in results)
    assert not await reminders.prepare(app, ALICE.id)
    await assert_sound(app)


async def test_two_bots_that_both_hold_the_first_shard_send_each_once(
    database_url, migrated, tmp_path
):
    """As when a new process overlaps the old. Each has its own Discord, so no nonce can help."""
    async with AsyncExitStack() as stack:
        both = [await stack.enter_async_context(FakeDiscord(deadline=PATIENCE)) for _ in range(2)]
        for each in both:
            each.clock.advance(DAY / 2 - each.clock.now() % DAY)
        app = await open_app(database_url, clock=both[0].clock.now)
        stack.push_async_callback(app.close)
        people = [player(number) for number in range(30)]
        for who in people:
            await hold_a_round(app, who)
            await reminders.start(app, who, "en-GB")
        users = [[each.user(who.name, id=who.id) for each in both] for who in people]
        bots = [BotProcess(each, tmp_path, database_url=database_url) for each in both]
        for bot in bots:
            await stack.enter_async_context(bot)

        def counts():
            return [sum(len(user.discord.dms(user)) for user in pair) for pair in users]

        for day in (1, 2):
            for each in both:
                each.clock.advance(DAY + 60)
            await asyncio.gather(*(user.slash("help") for user in users[0]))
            await until(lambda day=day: min(counts()) == day)
        assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]
        assert counts() == [2] * len(people)
        assert not any("Traceback" in bot.log for bot in bots)
        await assert_sound(app)
