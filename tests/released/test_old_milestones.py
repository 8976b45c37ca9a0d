"""Players of a released database get the milestones that their stored games earn."""

import sqlite3
from contextlib import asynccontextmanager, closing

from core.coaching import recounting
from core.feature_list import open_app
from core.operator.audit import audit
from core.operator.backup import restore
from tests.released.databases import RELEASES, load_sqlite
from tests.support import ALICE, player, rows

EARNED = "SELECT user_id, track, target FROM milestones ORDER BY 1, 2, 3"


@asynccontextmanager
async def recounted(file, database_url, clock):
    await restore(database_url, file)
    app = await open_app(database_url, clock=clock)
    try:
        await recounting.recount_all(app)
        yield app
        assert await rows(app, "SELECT * FROM recounts") == []
        assert (await audit(app)).problems == []
    finally:
        await app.close()


async def test_stored_games_earn_theirs(tmp_path, database_url, clock):
    """One player has won a round, one has finished a daily deal, and Alice has done neither."""
    file = load_sqlite(RELEASES / "0010/sqlite.sql", tmp_path / "released.db")
    async with recounted(file, database_url, clock) as app:
        expected = [(player(1).id, "21.win", 1), (player(2).id, "daily.streak", 1)]
        assert await rows(app, EARNED) == expected
        ((lost,),) = await rows(app, "SELECT lost FROM seats WHERE score = 6")
        assert lost > 20_000


async def test_mistakes_that_were_learned_count(tmp_path, database_url, clock):
    file = load_sqlite(RELEASES / "0010/sqlite.sql", tmp_path / "released.db")
    with closing(sqlite3.connect(file)) as connection, connection:
        learn = "UPDATE mistakes SET days_right = 2, drilled_day = 22066 WHERE user_id = ?"
        learned = connection.execute(learn, [ALICE.id]).rowcount
    assert 10 <= learned < 50
    async with recounted(file, database_url, clock) as app:
        assert (await rows(app, EARNED))[:2] == [
            (ALICE.id, "learned", 1),
            (ALICE.id, "learned", 10),
        ]
        assert await rows(app, "SELECT value FROM progress WHERE track = 'learned'") == [(learned,)]
