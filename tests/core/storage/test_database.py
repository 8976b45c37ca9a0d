import asyncio

import sqlalchemy as sa

from core.money import BadWager
from core.services import twentyone
from core.storage.ledger import post
from core.storage.rows import EntryKind
from tests.loopback import until
from tests.support import ALICE, account, hold_a_round, player, rows


async def test_200_debits_at_once_all_land(house):
    await twentyone.deal(house, ALICE, "1")

    def debit(tx):
        post(tx, tx.account(ALICE.id), EntryKind.ADJUST, -1)

    await asyncio.gather(*(house.database.write(debit, player=ALICE.id) for _ in range(200)))
    assert (await account(house, ALICE)).bankroll == 1_700
    assert await rows(house, "SELECT SUM(amount) FROM ledger") == [(1_700,)]


async def test_waiting_moves_share_a_commit_and_a_refused_one_leaves_nothing(house):
    commits = []
    sa.event.listen(house.database.writer.sync_engine, "commit", commits.append)
    deals = (twentyone.deal(house, player(n), "99" if n == 7 else "5") for n in range(50))
    results = await asyncio.gather(*deals, return_exceptions=True)
    assert len(commits) == 1
    assert [n for n, result in enumerate(results) if isinstance(result, Exception)] == [7]
    assert isinstance(results[7], BadWager)
    for table in ("players", "games", "seats"):
        assert await rows(house, f"SELECT COUNT(*) FROM {table}") == [(49,)]


async def test_a_cancelled_caller_blocks_nobody(house):
    cancelled = asyncio.create_task(twentyone.deal(house, ALICE, "5"))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert (await hold_a_round(house, ALICE)).funds.in_play == 0
    assert await rows(house, "SELECT COUNT(*) FROM games") == [(1,)]


async def test_open_readers_do_not_hold_up_a_move(house):
    readers = [
        await house.database.reader.connect() for _ in range(house.database.reader.pool.size())
    ]
    for reader in readers:
        await reader.execute(sa.text("SELECT * FROM standings"))
    assert (await hold_a_round(house, ALICE)).view.hole
    for reader in readers:
        await reader.close()


async def test_batches_of_every_size_share_a_few_statements(house):
    statements = set()
    engine = house.database.reader.sync_engine
    sa.event.listen(engine, "before_cursor_execute", lambda _, __, sql, *___: statements.add(sql))

    def load(tx):
        for size in range(1, 129):
            tx.load_accounts(range(size * 1000, size * 1001))

    await house.database.read(load)
    assert sum("FROM players" in sql for sql in statements) == 8


async def test_a_rush_of_long_reads_leaves_connections_for_the_rest(house):
    started, release = [], asyncio.Event()

    def long_read(tx):
        started.append(tx)
        sa.util.await_(release.wait())

    rush = asyncio.gather(*(house.database.read(long_read, is_long=True) for _ in range(10)))
    await until(lambda: len(started) >= 2)
    assert (await twentyone.resume(house, ALICE)).bankroll == 2_000
    assert len(started) == 2
    release.set()
    await rush
