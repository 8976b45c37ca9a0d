"""A SQLite file that is locked or full."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from core.errors import Unavailable
from core.services import bank, twentyone
from core.services.house import House
from tests.faults.scenes import assert_sound, on_sqlite
from tests.support import ALICE, BOB, dump, player

pytestmark = on_sqlite


async def test_a_locked_file_refuses_moves_still_reads_and_recovers(database_url):
    house = await House.open(database_url, patience=0.2)
    try:
        dealt = await twentyone.deal(house, ALICE, "5")
        before = await dump(house)
        with closing(sqlite3.connect(house.database.url.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            hold = twentyone.play(house, ALICE, dealt.game_id, 0, "hold")
            errors = await asyncio.gather(
                hold, twentyone.deal(house, BOB, "5"), return_exceptions=True
            )
            assert [(type(e), e.maybe_saved) for e in errors] == [(Unavailable, False)] * 2
            assert (await bank.funds(house, ALICE)).bankroll == 1_500
        assert await dump(house) == before

        assert (await twentyone.play(house, ALICE, dealt.game_id, 0, "hold")).view.hole
        await assert_sound(house)
    finally:
        await house.close()


async def test_a_full_file_refuses_the_move_that_does_not_fit_and_recovers(house):
    def limit_pages(pages):
        pragma = sa.text(f"PRAGMA max_page_count = {pages}")
        return house.database.write(lambda tx: tx.execute(pragma).scalar())

    await limit_pages(1)  # It stops at the size that the file has.
    with pytest.raises(Unavailable, match="full"):
        for number in range(500):
            before = await dump(house)
            await twentyone.deal(house, player(number), "5")
    assert await dump(house) == before

    await limit_pages(1_000_000)
    assert (await twentyone.deal(house, player(number), "5")).funds.bankroll == 1_500
    await assert_sound(house)
