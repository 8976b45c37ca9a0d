"""Boards that were given up before they were counted."""

import sqlite3
from contextlib import closing

import pytest

from core.feature_list import open_app
from core.operator.backup import restore
from tests.faults.scenes import assert_sound
from tests.released.databases import RELEASES, load_sqlite
from tests.support import ALICE, BOB, account

# What a release did when Alice gave up her open game.
GIVE_UP = f"""
UPDATE games SET state = 'closed', ended_at = started_at
WHERE kind = 'solitaire' AND state = 'open';
UPDATE players SET games = games + 1 WHERE user_id = {ALICE.id};
UPDATE seats SET open_as = NULL, number = (SELECT games FROM players WHERE user_id = {ALICE.id})
WHERE open_as = 'solitaire';
"""


@pytest.mark.parametrize("release", ["0001", "0010"])
async def test_the_upgrade_counts_them(release, tmp_path, database_url, clock):
    file = load_sqlite(RELEASES / release / "sqlite.sql", tmp_path / "released.db")
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(GIVE_UP)
    await restore(database_url, file)
    app = await open_app(database_url, clock=clock)
    try:
        assert [(await account(app, who)).solitaire_unfinished for who in (ALICE, BOB)] == [1, 0]
        await assert_sound(app)
    finally:
        await app.close()
