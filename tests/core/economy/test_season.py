import asyncio
import contextlib

import pytest

from core.admin import seasons
from core.admin.seasons import end_season
from core.coaching import grading
from core.days import DAY
from core.economy.leaders import past_season
from core.errors import Refusal
from core.feature_list import open_app
from core.modes import solitaire, solo21, tables
from core.operator.players import adjust
from core.privacy import deletion, status
from core.rankings.leaderboards import leaderboard
from core.rankings.standings import ACTIVE_DAYS
from core.storage.rows import GLOBAL, SHARED
from tests.faults.scenes import assert_sound, dealt_table, lobby, tamper
from tests.support import ALICE, BOB, GUILD, account, hold_a_round, pass_time, player, rows


@pytest.fixture(autouse=True)
def _short_steps(monkeypatch):
    monkeypatch.setattr(seasons, "STEP", 3)


class Interrupted(Exception):
    pass


def interrupt(*_):
    raise Interrupted


async def with_bankroll(app, who, cents):
    """Someone who has played this season."""
    if change := cents - (await hold_a_round(app, who, "1")).funds.bankroll:
        await adjust(app, who.id, change, "To order")


async def leaders(app, scope, back=0):
    found = await app.database.read(lambda tx: past_season(tx, SHARED, scope, back))
    return found and [(row.user_id, row.value) for row in found.leaders]


async def test_every_wager_ends_and_every_bankroll_starts_afresh(app):
    for who in (ALICE, BOB, player(1)):
        await solo21.deal(app, who, "5")
    board = await solitaire.deal(app, ALICE)
    waiting = await lobby(app, ALICE, player(2))
    playing = await dealt_table(app, BOB, player(3))
    await tables.play(app, BOB, playing, 0, "hold")

    ended = await end_season(app)
    assert (ended.players, ended.tables, ended.rounds) == (5, 2, 3)
    assert await rows(app, "SELECT DISTINCT bankroll, in_play FROM wallets") == [(2_000, 0)]
    assert (await tables.look(app, waiting)).state == "closed"
    finished = await rows(app, "SELECT moves FROM games WHERE state = 'finished' ORDER BY id")
    assert finished == [("0:forced",)] * 3 + [("0:hold 1:forced",)]
    assert (await solitaire.place(app, ALICE, board.game_id, 0, 1)).ply == 1
    await grading.grade_some(app)
    assert (await account(app, ALICE)).grades == ""
    await assert_sound(app)


async def test_the_leaders_are_each_boards_first_page(app, clock):
    await with_bankroll(app, ALICE, 900_000)
    clock.advance((ACTIVE_DAYS + 1) * DAY)  # She drops off the server's board.
    await with_bankroll(app, BOB, 800_000)
    await status.set_hidden(app, BOB, True)
    for number in range(12):
        await with_bankroll(app, player(number), 100 * (number // 2))
    pages = {
        scope: (await leaderboard(app, BOB, "bankroll", scope == GLOBAL)).rows
        for scope in (GLOBAL, GUILD)
    }

    assert (await end_season(app)).leaders[:10] == pages[GLOBAL]  # A tie for tenth is kept too.
    assert [pages[scope][0].user_id for scope in (GLOBAL, GUILD)] == [ALICE.id, BOB.id]
    for scope, page in pages.items():
        assert (await leaders(app, scope))[:10] == [(row.user_id, row.value) for row in page]
    shown = await leaderboard(app, BOB, "bankroll", False)
    assert (shown.honours, shown.rows) == (pages[GUILD][:3], [])
    assert (await account(app, ALICE)).peak == 900_000
    await status.set_hidden(app, BOB, False)
    assert (await leaders(app, GLOBAL))[1] == (BOB.id, 800_000)
    await assert_sound(app)


async def test_every_seasons_leaders_are_kept_and_an_empty_one_records_nothing(app):
    await with_bankroll(app, ALICE, 5_000)
    await end_season(app)
    await adjust(app, ALICE.id, 100, "Not a round")
    assert (await end_season(app)).leaders == []
    assert await leaders(app, GLOBAL) == [(ALICE.id, 5_000)]
    assert (await account(app, ALICE)).bankroll == 2_000

    await with_bankroll(app, BOB, 1_000)
    await end_season(app)
    kept = [await leaders(app, GLOBAL, back) for back in range(3)]
    assert kept == [[(BOB.id, 1_000)], [(ALICE.id, 5_000)], None]
    await assert_sound(app)


async def test_play_in_mid_reset_belongs_to_the_new_season_and_a_timer_finishes_it(app):
    for number in range(8):
        await with_bankroll(app, player(number), 3_000 + number)
    with pytest.raises(Interrupted):
        await end_season(app, interrupt)
    assert await leaders(app, GLOBAL) is None
    await assert_sound(app)

    done, waiting, new = player(0), player(7), player(9)
    dealt = {who: await solo21.deal(app, who, "5") for who in (done, waiting, new)}
    assert {each.funds.bankroll for each in dealt.values()} == {1_500}
    await pass_time(app)

    assert await leaders(app, GLOBAL) == [(player(n).id, 3_000 + n) for n in range(7, -1, -1)]
    for who in dealt:
        assert (await account(app, who)).in_play == 500
    assert await rows(app, "SELECT DISTINCT bankroll + in_play FROM wallets") == [(2_000,)]
    assert not await seasons.is_ending(app, SHARED)
    await assert_sound(app)


async def test_players_who_wait_to_be_deleted_are(app):
    await solo21.deal(app, ALICE, "5")
    await lobby(app, ALICE)
    await dealt_table(app, BOB, player(1))
    for who in (ALICE, BOB):
        await deletion.forget(app, who.id)
    assert (await end_season(app)).players == 1
    assert await rows(app, "SELECT user_id FROM players") == [(player(1).id,)]
    await assert_sound(app)


@pytest.mark.parametrize("damage", ["deck = 'nonsense'", "state = 'lost'", "kind = 'poker'"])
async def test_a_damaged_game_is_reported_and_stops_nothing(app, damage):
    damaged = (await solo21.deal(app, ALICE, "5")).game_id
    await solo21.deal(app, BOB, "5")
    await tamper(app, f"UPDATE games SET {damage} WHERE id = {damaged}")
    ended = await end_season(app)
    assert (ended.players, ended.rounds, ended.damaged) == (2, 1, [damaged])
    money = await rows(app, "SELECT bankroll, in_play FROM wallets ORDER BY user_id")
    assert money == [(2_000, 500), (2_000, 0)]


async def test_a_game_that_its_mode_leaves_open_is_reported(app, monkeypatch):
    monkeypatch.setattr(solo21.Solo21, "force_end", lambda *_: None)
    dealt = await solo21.deal(app, ALICE, "5")
    ended = await end_season(app)
    assert (ended.rounds, ended.damaged) == (0, [dealt.game_id])


async def test_seasons_end_safely_beside_a_busy_bot(app, database_url, clock):
    rounds = 0

    async def play(number):
        nonlocal rounds
        for turn in range(8):
            if number < 6:
                await hold_a_round(app, player(number * 100 + turn // 2), "1")
            else:
                who = player(number * 100)
                game_id = (await tables.host(app, who, GUILD, 1)).table.game_id
                with contextlib.suppress(Refusal):  # A season has just closed it.
                    await tables.join(app, who, game_id, "1")
                await tables.deal(app, who, game_id)
                await tables.play(app, who, game_id, 0, "hold")
            rounds += 1
            played.set()

    async def end_seasons():
        for _ in range(3):
            played.clear()
            if rounds < 64:
                await played.wait()
            await end_season(tool)

    tool, played = await open_app(database_url, clock=clock), asyncio.Event()
    try:
        await asyncio.gather(end_seasons(), *map(play, range(8)))
    finally:
        await tool.close()
    assert await rows(app, "SELECT DISTINCT in_play FROM wallets") == [(0,)]
    await assert_sound(app)
