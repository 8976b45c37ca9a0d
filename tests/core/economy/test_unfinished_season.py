"""What the host and managers do while a season's end has yet to reach every wallet."""

import pytest

from core.admin import seasons, servers
from core.economy.leaders import look_up_season
from core.modes import solo21
from core.operator import players
from core.runtime.app import write
from core.storage.rows import SHARED
from tests.faults.scenes import assert_sound
from tests.support import ALICE, BOB, GUILD, account, hold_a_round, pass_time


@write
def begin_to_end(tx, economy):
    seasons.close_season(tx, seasons.lock_season(tx, economy), tx.now)


@pytest.mark.parametrize("economy", [SHARED, GUILD])
@pytest.mark.parametrize("has_round_open", [False, True])
async def test_an_adjustment_counts_in_the_new_season(app, economy, has_round_open):
    await servers.set_economy(app, BOB, GUILD, servers.EconomyChange(is_own=economy == GUILD))
    await hold_a_round(app, ALICE, "1")
    if has_round_open:
        await solo21.deal(app, ALICE, "1")
    await begin_to_end(app, economy)
    if economy == SHARED:
        await players.adjust(app, ALICE.id, 10_000, "A prize")
    else:
        await servers.adjust(app, BOB, GUILD, ALICE, 10_000, "A prize")
    await pass_time(app)
    assert (await account(app, ALICE, economy)).bankroll == 12_000
    (leader,) = (await look_up_season(app, GUILD, 0)).leaders
    assert leader.value <= 2_300
    await assert_sound(app)
