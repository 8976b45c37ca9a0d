import asyncio
import threading
from contextlib import AsyncExitStack

import sqlalchemy as sa

from core.economy.ledger import post
from core.economy.wallets import find_wallet
from core.modes import solo21
from core.money import BadWager
from core.storage.engine import READERS
from core.storage.rows import SHARED, EntryKind
from tests.loopback import until
from tests.support import ALICE, account, hold_a_round, left_open, player, rows


async def test_200_debits_at_once_all_land(app):
    await solo21.deal(app, ALICE, "1")

    def debit(tx):
        post(tx, find_wallet(tx, ALICE.id, SHARED), EntryKind.ADJUST, -1)

    await asyncio.gather(*(app.database.write_batched(debit, ALICE.id) for _ in range(200)))
    assert (await account(app, ALICE)).bankroll == 1_700
    assert await rows(app, "SELECT SUM(amount) FROM ledger") == [(1_700,)]


async def test_waiting_moves_share_a_commit_and_a_refused_one_leaves_nothing(app):
    commits = []
    sa.event.listen(app.database.writer.sync_engine, "commit", commits.append)
    deals = (solo21.deal(app, player(n), "99" if n == 7 else "5") for n in range(50))
    results = await asyncio.gather(*deals, return_exceptions=True)
    assert len(commits) == 1
    assert [n for n, result in enumerate(results) if isinstance(result, Exception)] == [7]
    assert isinstance(results[7], BadWager)
    for table in ("players", "games", "seats"):
        assert await rows(app, f"SELECT COUNT(*) FROM {table}") == [(49,)]


async def test_a_cancelled_caller_blocks_nobody(app):
    cancelled = asyncio.create_task(solo21.deal(app, ALICE, "5"))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert (await hold_a_round(app, ALICE)).funds.in_play == 0
    assert await rows(app, "SELECT COUNT(*) FROM games") == [(1,)]


async def test_open_readers_do_not_hold_up_a_move(app):
    async with AsyncExitStack() as readers:
        for _ in range(READERS):
            await readers.enter_async_context(
                left_open(app.database.reader, "SELECT * FROM standings")
            )
        assert (await hold_a_round(app, ALICE)).view.hole


async def test_a_rush_of_long_reads_leaves_connections_for_the_rest(app):
    started, release = [], threading.Event()

    def long_read(tx):
        started.append(tx)
        sa.util.await_(until(release.is_set))

    rush = asyncio.gather(*(app.database.read(long_read, is_long=True) for _ in range(10)))
    await until(lambda: len(started) >= 2)
    assert (await solo21.resume(app, ALICE)).bankroll == 2_000
    assert len(started) == 2
    release.set()
    await rush
