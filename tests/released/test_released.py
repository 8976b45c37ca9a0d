"""A database of every released schema opens whole, and play goes on from it."""

import json

import pytest

from core.feature_list import open_app
from core.modes import solitaire, solo21
from core.operator.audit import audit
from core.operator.backup import restore
from core.privacy import exports
from core.storage.engine import run_once
from core.storage.migrate import versions
from core.twentyone import Move
from tests.released.databases import RELEASES, load_sqlite
from tests.support import ALICE, BOB, account, pass_time

RELEASED = sorted(RELEASES.glob("*/sqlite.sql"))


async def test_the_current_schema_has_a_file_here(app):
    _, head = await run_once(app.database.url, versions, writes=False)
    assert head in [file.parent.name for file in RELEASED]


@pytest.mark.parametrize("as_backup", [False, True], ids=["in place", "restored"])
@pytest.mark.parametrize("script", RELEASED, ids=lambda file: file.parent.name)
async def test_play_goes_on(script, as_backup, tmp_path, database_url, clock):
    """Alice has a round and a Solitaire open, and Bob sits in a lobby."""
    file = load_sqlite(script, tmp_path / "released.db")
    if as_backup:
        await restore(database_url, file)
    app = await open_app(database_url if as_backup else f"sqlite:///{file}", clock=clock)
    try:
        assert (await audit(app)).problems == []
        exported = json.loads((await exports.export(app, ALICE, 10**6)).data)
        assert [game["kind"] for game in exported["games"]] == ["21", "solitaire", "table"]

        shown = await solo21.resume(app, ALICE)
        assert (shown.funds.in_play, (await account(app, BOB)).in_play) == (400, 300)
        await solo21.play(app, ALICE, shown.game_id, shown.ply, Move.HOLD)
        assert list((await solitaire.deal(app, ALICE)).view.board) == [1, 17, 2]
        for _ in ("Bob's table deals", "and is refunded, as nothing shows it"):
            clock.advance(15 * 60)
            await pass_time(app)
        assert [(await account(app, who)).in_play for who in (ALICE, BOB)] == [0, 0]
        assert (await audit(app)).problems == []
    finally:
        await app.close()
