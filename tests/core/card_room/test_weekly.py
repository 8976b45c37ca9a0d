import pytest
import sqlalchemy as sa

from core.days import DAY
from core.modes import daily
from core.modes.daily.leaderboards import WEEKLY
from core.operator.audit import audit
from core.rankings import leaderboards
from tests.support import ALICE, BOB, fill_board, pass_time, rows


async def play_daily(app, who):
    return (await fill_board(app, who, (await daily.start(app, who)).layout)).score


async def test_the_best_five_scores_from_monday_to_sunday_count(app, clock):
    clock.advance(DAY)  # to a Sunday
    sunday = await play_daily(app, ALICE)
    scores = []
    for _day in range(7):
        clock.advance(DAY)
        scores.append(await play_daily(app, ALICE))
        page = await leaderboards.leaderboard(app, ALICE, "weekly", False)
        assert page.own.value == sum(sorted(scores)[-5:])
        assert [row.value for row in page.honours] == [sunday]
    assert (await audit(app)).problems == []


async def test_a_sunday_deal_finished_on_monday_counts_for_its_own_week(app, clock):
    clock.advance(DAY + 11 * 3600)
    started = (await daily.start(app, BOB)).layout
    clock.advance(5400)
    score = (await fill_board(app, BOB, started)).score
    page = await leaderboards.leaderboard(app, BOB, "weekly", False)
    assert (page.rows, [row.value for row in page.honours]) == ([], [score])


async def test_weeks_that_are_no_longer_shown_are_cleared(app, clock):
    for _week in range(4):
        await play_daily(app, ALICE)
        clock.advance(7 * DAY)
    clock.advance(-7 * DAY)
    await pass_time(app)
    kept = await rows(app, "SELECT DISTINCT board FROM standings WHERE board LIKE 'weekly%'")
    today = int(clock.now // DAY)
    assert {board for (board,) in kept} == {WEEKLY.key(today), WEEKLY.key(today - 7)}


async def test_posting_a_score_reads_only_two_weeks_of_one_player(app):
    if (await app.database.read(lambda tx: tx.dialect)) != "sqlite":
        pytest.skip("PostgreSQL scans a table this small.")
    query = WEEKLY.standings.where(WEEKLY.standings.selected_columns.user_id.in_([1, 2]))
    sql = query.params(first=20_000, last=20_007).compile(compile_kwargs={"literal_binds": True})
    plan = await app.database.read(lambda tx: tx.query(sa.text(f"EXPLAIN QUERY PLAN {sql}")).all())
    steps = [step.detail for step in plan if "seats" in step.detail]
    assert ["seats_one_daily (user_id=? AND day>? AND day<?)" in step for step in steps] == [
        True,
        True,
    ], steps
