"""A SQLite file that is locked or full."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from core.errors import Unavailable
from core.feature_list import open_app
from core.modes import solo21
from core.players import bank
from tests.faults.scenes import assert_sound, on_sqlite
from tests.support import ALICE, BOB, dump, player

pytestmark = on_sqlite


async def test_a_locked_file_refuses_moves_still_reads_and_recovers(database_url):
    app = await open_app(database_url, timeout=0.2)
    try:
        dealt = await solo21.deal(app, ALICE, "5")
        before = await dump(app)
        with closing(sqlite3.connect(app.database.url.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            hold = solo21.play(app, ALICE, dealt.game_id, 0, "hold")
            errors = await asyncio.gather(hold, solo21.deal(app, BOB, "5"), return_exceptions=True)
            assert [(type(e), e.maybe_saved) for e in errors] == [(Unavailable, False)] * 2
            assert (await bank.funds(app, ALICE)).bankroll == 1_500
        assert await dump(app) == before

        assert (await solo21.play(app, ALICE, dealt.game_id, 0, "hold")).view.hole
        await assert_sound(app)
    finally:
        await app.close()


async def test_a_full_file_refuses_the_move_that_does_not_fit_and_recovers(app):
    def limit_pages(pages):
        pragma = sa.text(f"PRAGMA max_page_count = {pages}")
        return app.database.write(lambda tx: tx.execute(pragma).scalar())

    await limit_pages(1)  # It stops at the size that the file has.
    with pytest.raises(Unavailable, match="full"):
        for number in range(500):
            before = await dump(app)
            await solo21.deal(app, player(number), "5")
    assert await dump(app) == before

    await limit_pages(1_000_000)
    assert (await solo21.deal(app, player(number), "5")).funds.bankroll == 1_500
    await assert_sound(app)
