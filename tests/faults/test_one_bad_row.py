"""Work that goes through many rows, with one of them damaged or locked. The others finish."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest
import sqlalchemy as sa

from bot.feature_list import FEATURES
from bot.monitoring import _is_answering
from core.admin import seasons, server_seasons, servers, voiding
from core.coaching import grading, regrading
from core.days import DAY
from core.economy.leaders import look_up_season
from core.errors import Refusal, Unavailable
from core.feature_list import open_app
from core.modes import daily, duel, rivals, solo21
from core.operator.audit import audit
from core.operator.forget_server import forget_server, players_of
from core.play.features import look_around
from core.privacy import deletion
from core.rankings.leaderboards import leaderboard
from core.rankings.rebuilding import rebuild
from core.runtime.timers import RETRY_AFTER
from core.solitaire import Rival
from core.storage.engine import create_engine, sqlite_file
from tests import duels
from tests.faults.scenes import against, assert_sound, dealt_table, on_postgres, on_sqlite, tamper
from tests.support import (
    ALICE,
    BOB,
    GUILD,
    LOSE,
    WIN,
    account,
    fill_board,
    hold_a_round,
    left_open,
    pass_time,
    player,
    rows,
)

FIRST, BAD, LAST = PLAYERS = [player(number) for number in range(3)]


@asynccontextmanager
async def locked(app):
    """Another connection holds one player."""
    engine = create_engine(app.database.url, writes=True)
    async with left_open(engine, f"SELECT 1 FROM players WHERE user_id = {BAD.id} FOR UPDATE"):
        yield
    await engine.dispose()


@asynccontextmanager
async def damaged(app):
    """Any statement that changes one player's rows fails, as it does if they break a constraint."""
    guarded = [
        (f"broken_{table}_{event}", f"BEFORE {event} ON {table}", row)
        for table in ("players", "wallets", "standings", "regrades")
        for event, row in (("INSERT", "NEW"), ("UPDATE", "OLD"), ("DELETE", "OLD"))
    ]
    if sqlite_file(app.database.url):
        made, action = [], "BEGIN SELECT RAISE(ABORT, 'damaged'); END"
        dropped = [f"DROP TRIGGER {name}" for name, _, _ in guarded]
    else:
        body = "BEGIN RAISE ''damaged''; END"
        made = [f"CREATE FUNCTION fail() RETURNS trigger AS '{body}' LANGUAGE plpgsql"]
        action, dropped = "EXECUTE FUNCTION fail()", ["DROP FUNCTION fail CASCADE"]
    made += [
        f"CREATE TRIGGER {name} {when} FOR EACH ROW WHEN ({row}.user_id = {BAD.id}) {action}"
        for name, when, row in guarded
    ]
    await app.database.write(lambda tx: [tx.execute(sa.text(each)) for each in made])
    yield
    await app.database.write(lambda tx: [tx.execute(sa.text(each)) for each in dropped])


@pytest.fixture(params=[damaged, pytest.param(locked, marks=on_postgres)])
def bad_row(request, app, clock, caplog):
    """Inside the block one player is bad. The log and the audit must name them by its end."""

    @asynccontextmanager
    async def block(named=BAD.id):
        async with request.param(app):
            yield
            assert caplog.text.count(f"for {named} ") == 1
            assert any(str(named) in problem for problem in (await audit(app)).problems)
        clock.advance(RETRY_AFTER)

    block.alone = request.param
    return block


async def everyone_plays(app):
    for who in PLAYERS:
        await hold_a_round(app, who, "1")


async def seasons_of(app):
    return [(await account(app, who)).season for who in PLAYERS]


async def test_a_season_ends_for_the_others(app, bad_row):
    await everyone_plays(app)
    await solo21.deal(app, LAST, "1")
    async with bad_row():
        report = await seasons.end_season(app)
        assert (await seasons_of(app), report.set_aside) == ([1, 0, 1], [BAD.id])
        assert {leader.user_id for leader in report.leaders} == {FIRST.id, LAST.id}
        assert (await account(app, LAST)).in_play == 0
    await pass_time(app)
    assert await seasons_of(app) == [1, 1, 1]
    await assert_sound(app)


async def test_a_wallet_that_has_lost_count_stops_no_season_then_or_later(app, caplog):
    await servers.set_economy(app, ALICE, GUILD, servers.EconomyChange(is_own=True))
    await everyone_plays(app)
    await tamper(app, f"UPDATE wallets SET entries = entries - 1 WHERE user_id = {BAD.id}")
    for season in (1, 2):
        await server_seasons.reset(app, ALICE, GUILD, season - 1)
        await pass_time(app)
        wallets = [await account(app, who, GUILD) for who in PLAYERS]
        assert [wallet.season for wallet in wallets] == [season, 0, season]
        assert wallets[0].bankroll == wallets[2].bankroll == 2_000
    assert str(BAD.id) in caplog.text


async def miscount(app, who, by=-1, economy=0):
    theirs = f"user_id = {who.id} AND economy = {economy}"
    await tamper(app, f"UPDATE wallets SET entries = entries + {by} WHERE {theirs}")


async def test_a_player_who_was_set_aside_plays_on_in_the_new_season(app, stack, clock):
    stack(LOSE)
    await hold_a_round(app, BAD, "5")
    stack(WIN)
    await hold_a_round(app, FIRST, "1")
    await miscount(app, BAD)
    await seasons.end_season(app)
    await miscount(app, BAD, by=1)
    await hold_a_round(app, BAD, "10")
    clock.advance(RETRY_AFTER)
    await pass_time(app)
    assert (await account(app, BAD)).bankroll == 3_500
    leaders = (await look_up_season(app, None, 0)).leaders
    assert [(each.user_id, each.value) for each in leaders] == [(FIRST.id, 2_150), (BAD.id, 1_500)]


async def test_a_damaged_wallet_holds_up_neither_its_tablemates_nor_its_owners_other(app, clock):
    await everyone_plays(app)
    await solo21.deal(app, LAST, "1")
    table = await dealt_table(app, *PLAYERS)
    await servers.set_economy(app, ALICE, GUILD, servers.EconomyChange(is_own=True))
    await everyone_plays(app)
    await miscount(app, BAD)
    await miscount(app, FIRST, economy=GUILD)
    report = await seasons.end_season(app)
    assert (report.set_aside, report.damaged, report.rounds) == ([BAD.id], [table], 1)
    await server_seasons.reset(app, ALICE, GUILD, 0)
    await pass_time(app)
    assert await seasons_of(app) == [1, 0, 1]
    assert [(await account(app, who, GUILD)).season for who in PLAYERS] == [0, 1, 1]


async def test_the_others_are_graded(app, bad_row, stack):
    stack("KH 9S 7D 8C")
    await everyone_plays(app)
    waiting = "SELECT user_id FROM seats WHERE ungraded"
    async with bad_row():
        await grading.grade_all(app)
        await grading.grade_all(app)
        assert await rows(app, waiting) == [(BAD.id,)]
    await pass_time(app)
    assert await rows(app, waiting) == []
    assert [len((await account(app, who)).grades) for who in PLAYERS] == [1, 1, 1]


async def test_the_others_are_regraded(app, bad_row):
    await everyone_plays(app)
    await grading.grade_all(app)
    await tamper(app, "INSERT INTO regrades SELECT user_id FROM players")
    async with bad_row():
        await regrading.regrade_all(app)
        assert await rows(app, "SELECT user_id FROM regrades") == [(BAD.id,)]
    await pass_time(app)
    assert await rows(app, "SELECT user_id FROM regrades") == []


async def test_the_others_are_ranked_again(app, bad_row):
    await everyone_plays(app)
    await tamper(app, "DELETE FROM standings WHERE user_id > 0")
    async with bad_row():
        assert await rebuild(app) == [BAD.id]
        shown = await leaderboard(app, FIRST, "bankroll", True)
        assert {row.user_id for row in shown.rows} == {FIRST.id, LAST.id}
    await pass_time(app)
    await assert_sound(app)


async def test_the_others_deadlines_pass(app, bad_row, clock):
    games = [(await daily.start(app, who)).layout.game_id for who in PLAYERS]
    still_open = "SELECT id FROM games WHERE state = 'open'"
    clock.advance(DAY)
    async with bad_row(named=games[1]):
        await pass_time(app)
        assert await rows(app, still_open) == [(games[1],)]
    await pass_time(app)
    assert await rows(app, still_open) == []


async def test_the_others_get_their_results_against_a_rival(app, bad_row):
    games = [(await fill_board(app, who, *await against(app, who))).game_id for who in PLAYERS]
    still_open = "SELECT id FROM games WHERE state = 'open'"
    async with bad_row(named=games[1]):
        await pass_time(app)
        assert await rows(app, still_open) == [(games[1],)]
    await pass_time(app)
    assert await rows(app, still_open) == []


async def test_the_others_long_histories_are_deleted(app, bad_row, monkeypatch):
    monkeypatch.setattr(deletion, "GAMES_PER_STEP", 0)
    await everyone_plays(app)
    for who in PLAYERS:
        assert await deletion.forget(app, who.id) is deletion.Erasure.UNDER_WAY
    monkeypatch.setattr(deletion, "GAMES_PER_STEP", 10)
    async with bad_row():
        for _ in range(5):
            await pass_time(app)
        assert await rows(app, "SELECT user_id FROM players") == [(BAD.id,)]
    for _ in range(5):
        await pass_time(app)
    assert await rows(app, "SELECT user_id FROM players") == []


async def test_the_others_are_deleted_with_their_server(app, bad_row):
    await servers.set_economy(app, ALICE, GUILD, servers.EconomyChange(is_own=True))
    for who in PLAYERS:
        await solo21.deal(app, who, "1")
    async with bad_row.alone(app):
        with pytest.raises(Refusal, match=f"player {BAD.id}"):
            await forget_server(app, GUILD)
        assert await players_of(app, GUILD) == [BAD.id]
    assert await forget_server(app, GUILD) == 1
    await assert_sound(app)


@on_postgres
async def test_a_locked_players_move_waits_alone_and_is_then_made(app, database_url):
    await everyone_plays(app)
    patient = await open_app(database_url, timeout=600)
    async with locked(app):
        moves = [asyncio.create_task(solo21.deal(patient, who, "1")) for who in PLAYERS]
        await asyncio.wait_for(asyncio.gather(moves[0], moves[2]), 60)
        await asyncio.wait_for(hold_a_round(patient, ALICE), 60)
        assert not moves[1].done()
    assert (await moves[1]).funds.in_play == 100
    await patient.close()


@pytest.mark.parametrize("named", ["duel", "finished board", "open board"])
async def test_void_clears_a_duel_whose_finished_board_is_damaged(app, clock, named):
    state = await duels.accepted(app)
    await duels.fill(app, state, ALICE)
    finished, unfinished = (state.player(who.id).game_id for who in (ALICE, BOB))
    await tamper(app, f"UPDATE games SET moves = '1 1' WHERE id = {finished}")
    clock.advance(DAY)
    await pass_time(app)
    assert [each.is_open for each in await duel.own_duels(app, BOB)] == [True]

    ids = {"duel": state.id, "finished board": finished, "open board": unfinished}
    await voiding.void(app, ids[named])
    await pass_time(app)
    assert (await duel.look(app, state.id)).stage is duel.Stage.VOID
    assert [each.is_open for each in await duel.own_duels(app, BOB)] == [False]
    assert await duels.rating_of(app, BOB) is None
    assert {each.split(":")[0] for each in (await audit(app)).problems} == {f"Game {finished}"}
    with pytest.raises(Refusal):
        await voiding.void(app, ids[named])


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE rival_games SET moves = '1 1'",
        "UPDATE rival_games SET rival = 'nobody'",
        "DELETE FROM rival_games",
        "UPDATE games SET moves = '1 1'",
    ],
)
async def test_a_damaged_game_against_a_rival_spoils_nothing_else_and_void_clears_it(
    app, clock, damage
):
    bad = (await rivals.start(app, ALICE, Rival.CASUAL)).game_id
    await tamper(app, damage)
    for _ in range(2):
        await fill_board(app, ALICE, *await against(app, ALICE))
        await pass_time(app)
    await hold_a_round(app, ALICE)
    _, found = await look_around(app, ALICE, [each.look for each in FEATURES.home])
    (status,) = (each for each in found if isinstance(each, rivals.Status))
    assert status.ladder.beaten == {Rival.BEGINNER}
    assert [each.game_id for each in status.open_games] == [bad]

    await voiding.void(app, bad)
    assert (await rivals.start(app, ALICE, Rival.CASUAL)).game_id != bad
    clock.advance(RETRY_AFTER)
    await pass_time(app)
    await assert_sound(app)


@on_sqlite
async def test_a_damaged_page_fails_health_and_points_to_restore(app, database_url):
    await hold_a_round(app, ALICE)
    await app.database.close()
    file = sqlite_file(app.database.url)
    with closing(sqlite3.connect(file)) as connection:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = connection.execute(query, ["players"]).fetchone()
    with file.open("r+b") as raw:
        raw.seek((page - 1) * size)
        raw.write(b"\xff" * size)

    for use in (solo21.deal(app, ALICE, "1"), solo21.resume(app, ALICE)):
        with pytest.raises(Unavailable, match="twentyone restore"):
            await use
    assert not await _is_answering(app)
    assert (await audit(app)).problems
