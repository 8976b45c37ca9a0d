import asyncio
import contextlib

import pytest

from core.coaching import grading
from core.days import DAY
from core.economy.leaderboards import last_season
from core.economy.seasons import end_season
from core.errors import Refusal
from core.modes import solitaire, solo21, tables
from core.operator.adjust import adjust
from core.players import erasure, fairness, privacy
from core.rankings.pages import leaderboard
from core.rankings.ranking import ACTIVE_DAYS
from core.runtime.app import App
from core.storage.rows import GLOBAL, UNLISTED
from tests.faults.scenes import assert_sound, dealt_table, lobby, tamper
from tests.support import ALICE, BOB, GUILD, account, dump, hold_a_round, player, rows


async def with_bankroll(app, who, cents):
    await solitaire.deal(app, who)
    await adjust(app, who.id, cents - 2_000, "To order")


async def leaders(app, scope):
    found = await app.database.read(lambda tx: last_season(tx, scope, 99))
    return [(row.user_id, row.value) for row in found]


async def test_every_wager_ends_and_every_bankroll_starts_afresh(app):
    for who in (ALICE, BOB, player(1)):
        await solo21.deal(app, who, "5")
    board = await solitaire.deal(app, ALICE)
    waiting = await lobby(app, ALICE, player(2))
    playing = await dealt_table(app, BOB, player(3))
    await tables.play(app, BOB, playing, 0, "hold")
    await fairness.show(app, player(4))  # an account that has never played

    ended = await end_season(app)
    assert (ended.players, ended.tables, ended.rounds) == (6, 2, 3)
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
    await privacy.set_hidden(app, BOB, True)
    for number in range(12):
        await with_bankroll(app, player(number), 100 * (number // 2))
    pages = {
        scope: (await leaderboard(app, BOB, "bankroll", scope == GLOBAL)).rows
        for scope in (GLOBAL, GUILD)
    }

    assert (await end_season(app)).leaders == pages[GLOBAL]
    assert [pages[scope][0].user_id for scope in (GLOBAL, GUILD)] == [ALICE.id, BOB.id]
    for scope, page in pages.items():
        assert await leaders(app, scope) == [(row.user_id, row.value) for row in page]
    assert await leaders(app, UNLISTED) == [(BOB.id, 800_000)]
    shown = await leaderboard(app, BOB, "bankroll", False)
    assert (shown.honours, {row.value for row in shown.rows}) == (pages[GUILD][:3], {2_000})
    assert (await account(app, ALICE)).peak == 900_000
    await assert_sound(app)


async def test_the_next_season_replaces_the_leaders(app):
    await with_bankroll(app, ALICE, 5_000)
    await end_season(app)
    await with_bankroll(app, BOB, 3_000)
    await end_season(app)
    assert await leaders(app, GLOBAL) == [(BOB.id, 3_000), (ALICE.id, 2_000)]
    await assert_sound(app)


async def test_players_who_wait_to_be_deleted_are(app):
    await solo21.deal(app, ALICE, "5")
    await lobby(app, ALICE)
    await dealt_table(app, BOB, player(1))
    for who in (ALICE, BOB):
        await erasure.forget(app, who.id)
    assert (await end_season(app)).players == 1
    assert await rows(app, "SELECT user_id FROM players") == [(player(1).id,)]
    await assert_sound(app)


async def test_money_that_is_in_no_round_stops_the_season(app):
    await hold_a_round(app, ALICE)
    await solo21.deal(app, BOB, "5")
    await tamper(app, f"UPDATE wallets SET in_play = 1 WHERE user_id = {ALICE.id}")
    before = await dump(app)
    with pytest.raises(Refusal, match="audit"):
        await end_season(app)
    assert await dump(app) == before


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

    tool, played = await App.open(database_url, clock=clock), asyncio.Event()
    try:
        await asyncio.gather(end_seasons(), *map(play, range(8)))
    finally:
        await tool.close()
    assert await rows(app, "SELECT DISTINCT in_play FROM wallets") == [(0,)]
    await assert_sound(app)
