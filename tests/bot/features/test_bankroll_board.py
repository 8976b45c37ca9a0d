"""The bankroll leaderboard ranks those who have played a round this season."""

import pytest

from core.admin import seasons, server_seasons
from core.admin.servers import EconomyChange, set_economy
from core.admin.voiding import void
from core.modes import solo21
from core.operator.audit import audit
from core.operator.players import adjust
from core.rankings.leaderboards import leaderboard
from core.rankings.rebuilding import build_new
from tests.faults.scenes import tamper
from tests.support import ALICE, BOB, GUILD, LOSE, TIE, hold_a_round


async def play_the_daily(app, person):
    await person.fill(await person.slash("daily"))


async def join_and_leave(app, person):
    table = await person.slash("table")
    await person.type(table, "Join", "5")
    await person.press(table, "Leave")


async def play_last_season(app, person):
    await person.hold_a_round()
    await seasons.end_season(app)


async def be_given_money(app, person):
    await person.slash("solitaire")
    await adjust(app, person.id, 500, "A gift")


@pytest.mark.parametrize("scope", ["server", "global"])
@pytest.mark.parametrize(
    "no_round", [play_the_daily, join_and_leave, play_last_season, be_given_money]
)
async def test_nobody_ranks_without_a_round(app, alice, bob, stack, no_round, scope):
    await no_round(app, alice)
    assert (await audit(app)).problems == []
    stack(LOSE)
    await bob.hold_a_round()
    board = (await alice.slash("leaderboard", scope=scope)).text
    assert "\n`#1  $15.00` Bob\n\nPlay a round of /21 to get on this board." in board
    stack(TIE)
    await alice.hold_a_round()
    assert "Your rank: **#1**" in (await alice.slash("leaderboard", scope=scope)).text


async def ranked(app, is_global):
    return [row.user_id for row in (await leaderboard(app, BOB, "bankroll", is_global)).rows]


async def test_a_first_round_counts_from_its_wager_unless_it_is_called_off(app):
    dealt = await solo21.deal(app, ALICE, "5")
    assert await ranked(app, True) == [ALICE.id]
    await void(app, dealt.game_id)
    assert await ranked(app, True) == []


async def test_a_season_empties_only_its_own_economys_board(app):
    await hold_a_round(app, ALICE)
    await set_economy(app, BOB, GUILD, EconomyChange(is_own=True))
    await hold_a_round(app, ALICE)
    await hold_a_round(app, BOB)
    await server_seasons.reset(app, BOB, GUILD, 0)
    await seasons.finish_season(app, GUILD)
    assert (await ranked(app, False), await ranked(app, True)) == ([], [ALICE.id])
    assert (await audit(app)).problems == []


async def test_the_board_of_an_earlier_release_is_rebuilt(app):
    await hold_a_round(app, ALICE)
    await seasons.end_season(app)
    await tamper(app, f"INSERT INTO standings VALUES ({ALICE.id}, 0, 'bankroll', 2000, 0)")
    await tamper(app, "UPDATE properties SET value = '1' WHERE name = 'leaderboard:bankroll'")
    await build_new(app)
    assert await ranked(app, True) == []
