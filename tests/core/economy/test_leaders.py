"""Entering a season's results, in any order and any number of times."""

from core.admin.seasons import end_season
from core.economy.leaders import enter_results, look_up_season
from core.economy.wallets import season_end
from core.privacy import deletion, status
from core.storage.rows import SHARED
from tests.faults.scenes import tamper
from tests.support import TIE, dump, hold_a_round, player

PLAYERS = [player(number) for number in range(12)]


async def tied_season(app, stack):
    stack(TIE)
    for who in PLAYERS:
        await hold_a_round(app, who)
    await end_season(app)


async def enter(app, *people):
    ids = [who.id for who in people]
    await app.database.write(lambda tx: enter_results(tx, season_end(tx, SHARED), ids))


async def test_entering_twice_changes_nothing(app, stack):
    await tied_season(app, stack)
    await status.set_hidden(app, PLAYERS[0], True)
    await deletion.forget(app, PLAYERS[1].id)
    before = await dump(app)
    await enter(app, *PLAYERS)
    assert await dump(app) == before


async def test_a_late_wallet_takes_the_place_that_it_would_have_had(app, stack):
    await tied_season(app, stack)
    on_time = await look_up_season(app, None, 0)
    await tamper(app, "DELETE FROM season_leaders WHERE user_id > 0")
    await enter(app, *PLAYERS[1:])
    await enter(app, PLAYERS[0])
    assert await look_up_season(app, None, 0) == on_time
