"""The database holds the invariants, whatever the code above it does."""

import pytest
import sqlalchemy as sa

from core.modes import solo21
from tests.support import ALICE, dump, hold_a_round, rows

FORBIDDEN = {
    "a negative bankroll": "UPDATE wallets SET bankroll = -1",
    "an overflowing bankroll": "UPDATE wallets SET bankroll = 1000000000000000001",
    "editing the ledger": "UPDATE ledger SET amount = 1",
    "deleting from the ledger": "DELETE FROM ledger WHERE number = 2",
    "reopening a game": "UPDATE games SET state = 'open' WHERE state = 'finished'",
    "two open rounds": "UPDATE seats SET open_as = '21'",
    "two attempts at one daily deal": "UPDATE seats SET day = 1",
    "settling twice": """
        INSERT INTO ledger
        (user_id, economy, number, kind, note, amount, bankroll, in_play, at, game_id)
        SELECT user_id, 0, 99, 'win', '', 1, 1, 0, at, game_id FROM ledger WHERE number = 3""",
}


@pytest.mark.parametrize("sql", FORBIDDEN.values(), ids=FORBIDDEN)
async def test_the_database_refuses(app, sql):
    await hold_a_round(app, ALICE)
    await solo21.deal(app, ALICE, "1")
    before = await dump(app)
    with pytest.raises(sa.exc.IntegrityError):
        await app.database.write(lambda tx: tx.execute(sa.text(sql)))
    assert await dump(app) == before


async def test_sqlite_is_durable_and_takes_no_fraction_of_a_cent(app, database_url):
    if not database_url.startswith("sqlite"):
        pytest.skip("SQLite only")
    names = ("journal_mode", "synchronous", "foreign_keys")
    assert [(await rows(app, f"PRAGMA {name}"))[0][0] for name in names] == ["wal", 2, 1]
    await hold_a_round(app, ALICE)
    with pytest.raises(sa.exc.IntegrityError):
        fraction = sa.text("UPDATE wallets SET bankroll = 1.5")
        await app.database.write(lambda tx: tx.execute(fraction))
