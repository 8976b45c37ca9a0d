from unittest.mock import patch

from core.modes import rivals, solitaire
from core.runtime.backlog import CoachBusy
from tests.faults.scenes import against, assert_sound
from tests.support import ALICE, fill_board


async def test_a_player_whose_own_wait_finds_the_worker_hung_still_gets_the_result(app):
    game_id = (await fill_board(app, ALICE, *await against(app, ALICE))).game_id
    slow = app.worker.slow

    async def hang_once(*_):
        app.worker.slow = slow
        raise CoachBusy

    with patch.object(app.worker, "slow", hang_once):
        await rivals.wait_for_rival(app, ALICE, game_id)
    assert (await solitaire.look(app, ALICE, game_id)).is_over
    await assert_sound(app)
