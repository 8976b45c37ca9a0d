"""Several processes on one PostgreSQL, and that PostgreSQL going down."""

import asyncio
import os
from random import Random

import pytest

from core.coaching import grading
from core.feature_list import open_app
from core.modes import daily, rivals, solitaire, solo21, tables
from core.play.games import GameGone
from core.play.rounds import Round
from core.privacy import deletion
from core.solitaire import Rival
from tests.faults.load import Load
from tests.faults.races import race
from tests.faults.scenes import against, assert_sound, dealt_table, lobby, on_postgres
from tests.loopback import BotProcess, FakeDiscord
from tests.loopback.messages import PATIENCE
from tests.support import (
    ALICE,
    BOB,
    LOSE,
    account,
    fill_board,
    hold_a_round,
    pass_time,
    player,
    rows,
)

pytestmark = on_postgres


async def kinds(app, who):
    query = "SELECT kind FROM ledger WHERE user_id = :id ORDER BY number"
    found = [kind for (kind,) in await rows(app, query, id=who.id)]
    return ["settled" if kind in ("win", "tie", "lose") else kind for kind in found]


async def test_the_same_press_in_two_processes_settles_once(app, other):
    dealt = await solo21.deal(app, ALICE, "5")
    holds = (solo21.play(each, ALICE, dealt.game_id, 0, "hold") for each in (app, other))
    first, second = await race(app, *holds)
    assert (first.view, first.funds) == (second.view, second.funds)
    assert [first.note, second.note].count(None) == 1
    assert await kinds(app, ALICE) == ["start", "wager", "settled"]
    await assert_sound(app)


async def test_a_newcomer_in_two_processes_gets_one_account_and_one_round(app, other):
    deals = (solo21.deal(each, ALICE, "5") for each in (app, other))
    # Both have seen that there is no such player by the time that they reach the insert.
    first, second = await race(app, *deals, at="players", mode="SHARE")
    assert first.game_id == second.game_id
    assert await kinds(app, ALICE) == ["start", "wager"]
    await assert_sound(app)


async def test_two_processes_agree_on_the_daily_deal(app, other):
    await race(app, daily.start(app, ALICE), daily.start(other, BOB), at="dailies")
    assert await rows(app, "SELECT count(*), count(DISTINCT deck) FROM games") == [(2, 1)]
    await assert_sound(app)


async def test_one_player_in_two_processes_gets_one_daily_attempt(app, other):
    await hold_a_round(app, ALICE)
    first, second = await race(app, daily.start(app, ALICE), daily.start(other, ALICE))
    assert first.layout.game_id == second.layout.game_id
    await assert_sound(app)


async def test_two_clocks_deal_a_table_once_and_settle_it_once(app, other, clock, no_faults):
    game_id = await lobby(app, ALICE, BOB)
    for state in ("open", "finished"):
        clock.advance(60)
        shown = await race(app, pass_time(app), pass_time(other))
        assert {table.state for changed in shown for table in changed} == {state}
        await tables.mark_shown(app, game_id, 0)
    for who in (ALICE, BOB):
        assert await kinds(app, who) == ["start", "wager", "settled"]
    await assert_sound(app)


async def test_a_last_press_racing_the_deadline_settles_once(app, other, clock):
    game_id = await dealt_table(app, ALICE)
    other.database.clock = lambda: clock() + 60
    press = tables.play(app, ALICE, game_id, 0, "hold")
    shown = await race(app, press, tables.pass_deadline(other, game_id))
    # The clock passes over a table that a press has locked.
    assert {(table.state, table.ply) for table in shown if table} == {("finished", 1)}
    assert await kinds(app, ALICE) == ["start", "wager", "settled"]
    await assert_sound(app)


async def test_two_people_cannot_both_take_the_last_seat(app, other):
    game_id = await lobby(app, *map(player, range(6)))
    joins = tables.join(app, ALICE, game_id, "1"), tables.join(other, BOB, game_id, "1")
    assert sorted(type(r).__name__ for r in await race(app, *joins)) == ["TableFull", "TableState"]
    await assert_sound(app)


async def test_two_processes_grade_a_round_once(app, other, stack):
    stack(LOSE)
    await hold_a_round(app, ALICE)
    await race(app, grading.grade_some(app), grading.grade_some(other))
    assert len((await account(app, ALICE)).grades) == 1


async def test_a_rivals_moves_racing_the_players_last_end_the_game_once(app, other):
    for games in range(1, 5):
        shown, slots = await against(app, ALICE)
        await fill_board(app, ALICE, shown, slots[:-1])
        last = solitaire.place(other, ALICE, shown.game_id, len(slots) - 1, slots[-1])
        placed, stored = await race(app, last, rivals.wait_for_rival(app, ALICE, shown.game_id))
        assert (placed.ply, stored) == (len(slots), None)
        assert (await solitaire.look(app, ALICE, shown.game_id)).is_over
        assert (await account(app, ALICE)).games == games
    await assert_sound(app)


async def test_two_processes_that_play_one_rival_end_its_game_once(app, other):
    other.worker.time_limit = app.worker.time_limit
    game_id = (await fill_board(app, ALICE, *await against(app, ALICE))).game_id
    thoughts = (rivals.wait_for_rival(each, ALICE, game_id) for each in (app, other))
    assert await race(app, *thoughts) == [None, None]
    assert (await account(app, ALICE)).games == 1
    await assert_sound(app)


async def test_one_player_in_two_processes_gets_one_game_against_a_rival(app, other):
    await hold_a_round(app, ALICE)
    first, second = await race(app, *(rivals.start(a, ALICE, Rival.SHARP) for a in (app, other)))
    assert first.game_id == second.game_id
    await assert_sound(app)


async def test_a_deletion_racing_a_move_leaves_nothing(app, other):
    dealt = await solo21.deal(app, ALICE, "5")
    hold = solo21.play(other, ALICE, dealt.game_id, 0, "hold")
    erased, held = await race(app, deletion.forget(app, ALICE.id), hold)
    assert erased is deletion.Erasure.DONE
    assert isinstance(held, Round | GameGone)
    assert await rows(app, "SELECT user_id FROM players UNION SELECT id FROM games") == []


async def test_two_real_processes_start_at_once_and_settle_a_double_press_once(
    database_url, tmp_path
):
    async with FakeDiscord(deadline=PATIENCE) as left, FakeDiscord(deadline=PATIENCE) as right:
        bots = [BotProcess(each, tmp_path, database_url=database_url) for each in (left, right)]
        try:
            await asyncio.gather(*(bot.start() for bot in bots))
            alices = [each.user("alice", id=ALICE.id) for each in (left, right)]
            for _ in range(5):
                dealt = await asyncio.gather(*(alice.slash("21", wager="1") for alice in alices))
                pairs = zip(alices, dealt, strict=True)
                await asyncio.gather(*(alice.press(d.message, "Hold") for alice, d in pairs))
        finally:
            await asyncio.gather(*(bot.close() for bot in bots))
    assert not any("Traceback" in bot.log for bot in bots)
    app = await open_app(database_url)
    try:
        assert await kinds(app, ALICE) == ["start", *["wager", "settled"] * 5]
        await assert_sound(app)
    finally:
        await app.close()


async def test_processes_that_start_at_once_migrate_once(database_url, caplog):
    caplog.set_level("INFO", "alembic")
    houses = await asyncio.gather(*(open_app(database_url) for _ in range(4)))
    try:
        assert caplog.text.count("Running upgrade  -> 0001") == 1
        await hold_a_round(houses[0], ALICE)
        await assert_sound(houses[-1])
    finally:
        await asyncio.gather(*(app.close() for app in houses))


@pytest.mark.restarts_postgres
@pytest.mark.skipif(
    not os.environ.get("TEST_POSTGRES_RESTART") or "PYTEST_XDIST_WORKER" in os.environ,
    reason="needs TEST_POSTGRES_RESTART, and the server to itself",
)
async def test_play_goes_on_after_a_restart_under_load(app, database_url, tmp_path):
    async with (
        FakeDiscord(deadline=PATIENCE) as discord,
        BotProcess(discord, tmp_path, database_url=database_url) as bot,
    ):
        load = Load(discord, Random(21), parties=20)
        await load.set_up()
        load.start()
        await load.wait_for(100)
        restart = await asyncio.create_subprocess_shell(os.environ["TEST_POSTGRES_RESTART"])
        assert await restart.wait() == 0
        await load.wait_for(200)
        await load.stop()
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log
    assert all(notice.startswith("The database") for notice in load.notices)
    shown, lost = await load.check(app)
    print(f"{shown} screens shown and {len(load.notices)} presses told of the outage")
    assert lost == []
    await assert_sound(app)
