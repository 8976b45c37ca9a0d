"""Two processes never work on one server's prize at once."""

import asyncio

from bot.features.card_room import attempts
from bot.features.card_room.attempts import Attempts
from core.card_room import prizes, rooms
from core.card_room.leases import LEASE
from core.days import DAY
from core.modes import daily
from core.privacy.deletion import forget
from core.servers.schema import PRIZE
from tests.support import ALICE, BOB, GUILD, fill_board, rows


async def test_a_slow_attempt_keeps_its_lease_whatever_wakes_the_timer(app, clock, monkeypatch):
    monkeypatch.setattr(attempts, "RENEW_EVERY", 0.01)
    monkeypatch.setattr(attempts, "HEAD_START", 0)
    await rooms.set_prize(app, BOB, GUILD, 7, "Champion")
    await fill_board(app, ALICE, (await daily.start(app, ALICE)).layout)
    clock.advance(2 * DAY)  # to a Monday
    slow = Attempts(PRIZE, prizes.claim, lambda _changes: asyncio.Event().wait())
    await slow.on_timer(app, GUILD)

    clock.advance(205)
    renewed = "SELECT 1 FROM announcements WHERE leased_until > :now"
    async with asyncio.timeout(60):
        while not await rows(app, renewed, now=int(clock.now)):
            await asyncio.sleep(0.01)
    await slow.stop()  # as if its process had died
    await forget(app, ALICE.id)
    await rooms.set_prize(app, BOB, GUILD, 8, "Hero")
    assert await prizes.claim(app, GUILD) is None
    assert await rows(app, "SELECT user_id FROM awards") == [(ALICE.id,)]

    clock.advance(LEASE)
    await prizes.claim(app, GUILD)
    assert await rows(app, "SELECT user_id FROM awards") == []
