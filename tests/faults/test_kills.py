from core.modes import solo21
from core.storage.games import load_game
from tests.faults.kills import PLAYERS, kill_under_load
from tests.faults.load import Seen
from tests.support import ALICE


async def test_kill_9_under_load_loses_nothing_that_was_shown(database_url, tmp_path):
    result = await kill_under_load(database_url, tmp_path, kills=3, seed=21)
    assert (result.lost, result.problems) == ([], [])
    assert result.shown >= 3 * PLAYERS
    assert result.kinds == {"21", "solitaire", "daily", "table"}


async def test_a_lost_move_would_be_noticed(app):
    game_id = (await solo21.deal(app, ALICE, "5")).game_id
    before = await app.database.read(lambda tx: load_game(tx, game_id))
    view = (await solo21.play(app, ALICE, game_id, 0, "hit")).view
    after = await app.database.read(lambda tx: load_game(tx, game_id))
    seen = Seen(game_id, set(map(str, view.players[0].hand)), bool(view.hole))
    assert [seen.is_stored_in(game) for game in (None, before, after)] == [False, False, True]
