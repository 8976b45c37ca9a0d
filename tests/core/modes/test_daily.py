import pytest

from core.days import DAY
from core.errors import Refusal
from core.feature_list import open_app
from core.history import records
from core.modes import daily, solitaire
from core.privacy import deletion, exports, status
from core.rankings.leaderboards import leaderboard
from core.shuffle import shuffle
from core.solitaire import coach_score
from tests.released.databases import RELEASES, load_sqlite
from tests.support import ALICE, BOB, fill_board, pass_time, rows

TO_MIDNIGHT = DAY // 2


async def start(app, who):
    return (await daily.start(app, who)).layout


async def finish(app, who):
    return await fill_board(app, who, await start(app, who))


async def test_everyone_gets_the_same_cards_and_tomorrow_differs(app, clock):
    first, second = await finish(app, ALICE), await finish(app, BOB)
    assert first.view == second.view
    clock.advance(DAY)
    assert (await finish(app, ALICE)).view != first.view


async def test_giving_up_or_deleting_earns_no_second_attempt(app, clock):
    shown = await start(app, ALICE)
    await solitaire.give_up(app, ALICE, shown.game_id, 0)
    assert (await start(app, ALICE)).is_over
    for _ in range(2):  # nor does coming back and deleting again
        await deletion.forget(app, ALICE.id)
        clock.advance(2 * 3600)
        await pass_time(app)
        await status.set_hidden(app, ALICE, False)
        with pytest.raises(Refusal, match="had your attempt"):
            await start(app, ALICE)
    clock.advance(TO_MIDNIGHT)
    assert not (await start(app, ALICE)).is_over


async def test_a_game_open_at_midnight_has_one_more_hour_and_counts_for_its_own_day(app, clock):
    late = await fill_board(app, ALICE, await start(app, ALICE), range(1, 9))
    clock.advance(TO_MIDNIGHT + 3599)
    await pass_time(app)
    today = await daily.start(app, ALICE)
    assert (today.layout.ply, today.unfinished) == (0, late.game_id)
    late = await fill_board(app, ALICE, late, range(9, 17))
    board = await leaderboard(app, BOB, "daily", False)
    assert (board.rows, [row.value for row in board.honours]) == ([], [late.score])


@pytest.mark.parametrize("swept", [True, False])
async def test_after_that_hour_it_closes_unscored(app, clock, swept):
    late = await fill_board(app, ALICE, await start(app, ALICE), range(1, 16))
    clock.advance(TO_MIDNIGHT + 3600)
    if swept:
        await pass_time(app)
        assert await rows(app, "SELECT state FROM games") == [("closed",)]
    late = await fill_board(app, ALICE, late, [16])
    assert (late.is_over, late.score, late.ply) == (True, None, 15)


async def test_the_secret_is_revealed_only_once_the_day_is_over_for_everyone(app, clock):
    shown = await finish(app, ALICE)
    assert await daily.par(app, shown.day) is None
    await pass_time(app)
    par = await daily.par(app, shown.day)
    ((secret,),) = await rows(app, "SELECT secret FROM dailies")
    clock.advance(TO_MIDNIGHT + 3599)
    assert (await records.record(app, ALICE, shown.game_id)).proof.secret is None
    assert secret.hex().encode() not in (await exports.export(app, ALICE, 10**6)).data
    clock.advance(1)
    assert (await records.record(app, ALICE, shown.game_id)).proof.secret == secret.hex()
    assert list(shown.view.board.values()) == list(shuffle(secret)[:16])
    assert par == coach_score(shuffle(secret))


async def test_the_day_streak_and_what_the_boards_keep(app, clock):
    streaks = []
    for gap in (1, 1, 1, 2):
        clock.advance(gap * DAY)
        shown = await finish(app, ALICE)
        streaks.append(shown.streak)
    assert streaks == [1, 2, 3, 1]
    await pass_time(app)
    boards = await rows(app, "SELECT DISTINCT board FROM standings WHERE board LIKE 'daily%'")
    assert boards == [(f"daily:{shown.day}",)]


async def test_a_clock_set_back_past_midnight_opens_no_second_attempt(app, clock):
    first = await start(app, ALICE)
    clock.advance(DAY)
    await start(app, ALICE)
    clock.advance(-DAY)
    assert (await start(app, ALICE)).game_id == first.game_id
    await deletion.forget(app, ALICE.id)
    for _ in range(2):
        with pytest.raises(Refusal, match="had your attempt"):
            await start(app, ALICE)
        clock.advance(DAY)


async def test_a_day_from_before_the_upgrade_gets_its_par(tmp_path, clock):
    file = load_sqlite(RELEASES / "0001" / "sqlite.sql", tmp_path / "released.db")
    app = await open_app(f"sqlite:///{file}", clock=clock)
    try:
        ((day, secret),) = await rows(app, "SELECT day, secret FROM dailies WHERE par IS NULL")
        await pass_time(app)
        assert await daily.par(app, day) == coach_score(shuffle(secret))
    finally:
        await app.close()
