"""Ratings that were earned when a duel could be won against someone who never placed a card."""

from core.days import DAY
from core.feature_list import open_app
from core.modes import duel
from core.operator.audit import audit
from core.operator.backup import restore
from tests.duels import rating_board, won_by
from tests.released.databases import RELEASES, load_sqlite
from tests.support import ALICE, BOB, pass_time, player, rows

RATINGS = "SELECT user_id, value, deviation, wins, losses FROM duel_ratings ORDER BY user_id"


async def test_they_stand_and_the_board_is_built_under_the_new_rule(tmp_path, database_url, clock):
    """Ten days ago Alice beat four people, one since deleted. Bob had five duels with two."""
    file = load_sqlite(RELEASES / "0016" / "forfeits.sql", tmp_path / "released.db")
    await restore(database_url, file)
    app = await open_app(database_url, clock=clock)
    try:
        assert await rows(app, "SELECT id FROM games WHERE moves = ''")
        before = await rows(app, RATINGS)
        assert [round(each.value) for each in before] == [1879, 1441, 1151, 1422]
        assert await rating_board(app) == {ALICE.id: 1879}
        assert (await duel.candidate(app, BOB.id)).opponents_needed == 1
        assert await duel.untold(app) == []
        assert (await audit(app)).problems == []

        clock.advance(81 * DAY)
        await pass_time(app)
        assert (await rating_board(app), await rows(app, RATINGS)) == ({}, before)
        await won_by(app, BOB, player(4))
        assert list(await rating_board(app)) == [BOB.id]
        assert (await audit(app)).problems == []
    finally:
        await app.close()
