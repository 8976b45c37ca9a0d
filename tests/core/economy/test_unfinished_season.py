"""What the host and managers do while a season's end has yet to reach every wallet."""

import pytest

from core.admin import seasons, servers
from core.economy.leaders import look_up_season
from core.modes import solo21
from core.operator import players
from core.privacy import deletion
from core.rankings.leaderboards import leaderboard
from core.runtime.app import write
from core.storage.rows import SHARED
from tests.faults.scenes import assert_sound
from tests.support import ALICE, BOB, GUILD, WIN, account, hold_a_round, pass_time, player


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


async def test_a_leader_who_is_deleted_before_their_reset_keeps_their_place(app, stack):
    stack(WIN)
    await hold_a_round(app, ALICE, "10")
    await hold_a_round(app, BOB, "1")
    await begin_to_end(app, SHARED)
    await deletion.forget(app, ALICE.id)
    await pass_time(app)
    leaders = (await look_up_season(app, None, 0)).leaders
    assert [(each.rank, each.user_id) for each in leaders] == [(1, None), (2, BOB.id)]


async def test_no_tie_is_cut_from_a_past_season(app, stack):
    stack(WIN)
    for number, wager in enumerate(["9", "8", *["7"] * 10, "6"]):
        await hold_a_round(app, player(number), wager)
    await seasons.end_season(app)
    ranks = [1, 2, *[3] * 10]
    assert [each.rank for each in (await look_up_season(app, None, 0)).leaders] == ranks
    shown = await leaderboard(app, ALICE, "bankroll", True)
    assert [each.rank for each in shown.honours] == ranks
