"""The skill leaderboard: what counts, who ranks where, and regrading."""

import asyncio
import logging
import random
from dataclasses import replace

import pytest
import sqlalchemy as sa

from core.cards import CARDS, Deck
from core.coaching import costing, grading, regrading
from core.modes import solitaire, solo21
from core.modes.solitaire.mode import BoardMode
from core.play.games import mark_hinted
from core.rankings import leaderboards
from core.rankings.rebuilding import rebuild
from core.twentyone import Game21, Move, odds
from core.twentyone import drills as practice
from core.twentyone.drills import Position
from tests.faults.scenes import assert_sound, tamper
from tests.support import ALICE, BOB, LOSE, WIN, account, fill_board, hold_a_round, player, rows

GOOD_HOLD = "KH 9S 8D 8C"  # 18 against an 8


@pytest.fixture(autouse=True)
def seeded_secrets(monkeypatch):
    monkeypatch.setattr("core.shuffle.secrets.token_bytes", random.Random(5).randbytes)


async def grades(app, who=ALICE):
    await grading.grade_all(app)
    return (await account(app, who)).grades


async def board(app):
    page = await leaderboards.leaderboard(app, ALICE, "skill", True, 0)
    return {row.user_id: row.value for row in page.rows}


def perfect(view):
    return odds(view.face_up, view.players[0].hand).best


def below_17(view):
    return Move.HIT if view.players[0].hand.tally < 17 else Move.HOLD


async def play(app, who, rounds, choose, hinted_tallies=()):
    for _ in range(rounds):
        shown = await solo21.deal(app, who, "0.01")
        while not shown.view.hole:
            if shown.view.players[0].hand.tally in hinted_tallies:
                await mark_hinted(app, who, shown.game_id, shown.ply)
            shown = await solo21.play(app, who, shown.game_id, shown.ply, choose(shown.view))


async def execute(app, *statements):
    for statement in statements:
        await app.database.write(lambda tx, sql=statement: tx.execute(sa.text(sql)))


@pytest.mark.slow
async def test_perfect_play_beats_a_habit_and_hints_rank_below_both(app):
    await asyncio.gather(
        play(app, ALICE, 120, perfect),
        play(app, BOB, 120, below_17),
        play(app, player(1), 120, perfect, hinted_tallies=range(12, 17)),
    )
    await grading.grade_all(app)
    best, habit, hinted = (ranked := await board(app)).values()
    print(ranked)
    assert list(ranked) == [ALICE.id, BOB.id, player(1).id]
    assert (best, habit < 8_500, hinted < habit) == (10_000, True, True)
    await assert_sound(app)


async def test_only_12_to_18_count_and_a_hinted_decision_is_a_miss(app, stack):
    stack("5H 9S 6D KC AC 2C 2D 4H")  # 11, 12, 14, 16 and 20
    game = (await solo21.deal(app, ALICE, "1")).game_id
    for ply, move in enumerate([Move.HIT] * 4 + [Move.HOLD]):
        if ply in (0, 2):
            await solo21.hint(app, ALICE, game, ply)
        await solo21.play(app, ALICE, game, ply, move)
    assert await grades(app) == "101"
    assert await rows(app, "SELECT hinted_at, hints FROM seats") == [(0, "0 2")]

    # A game from before each hint was stored: the first is a miss, and the rest is left out.
    await execute(
        app,
        "UPDATE seats SET hinted_at = 2, hints = NULL",
        "INSERT INTO regrades SELECT user_id FROM players",
    )
    await regrading.regrade_all(app)
    assert await grades(app) == "10"


async def test_skill_starts_at_50_decisions_and_keeps_the_last_200(app, stack):
    for deck, rounds, ranked in ((LOSE, 49, None), (WIN, 3, None), (GOOD_HOLD, 1, 200)):
        stack(deck)
        for _ in range(rounds):
            await hold_a_round(app, ALICE, "0.01")
        await grading.grade_all(app)
        assert (await board(app)).get(ALICE.id) == ranked
    for _ in range(189):
        await hold_a_round(app, ALICE, "0.01")
    assert await grades(app) == "0" * 10 + "1" * 190


async def test_regrading_replaces_old_grades_and_the_audit_is_clean_throughout(app, monkeypatch):
    await asyncio.gather(play(app, ALICE, 80, below_17), play(app, BOB, 10, below_17))
    await fill_board(app, BOB, await solitaire.deal(app, BOB))
    due = await grades(app), await grades(app, BOB)
    drills = await rows(app, "SELECT * FROM mistakes ORDER BY 1, 2, 3")
    await execute(
        app,
        f"UPDATE players SET grades = '{'1' * 60}'",
        "DELETE FROM mistakes",
        "INSERT INTO regrades SELECT user_id FROM players",
    )
    await rebuild(app)
    assert await board(app) == {ALICE.id: 10_000, BOB.id: 10_000}
    await assert_sound(app)
    await regrading.regrade(app, ALICE.id)
    await assert_sound(app)
    await regrading.regrade_all(app)
    assert (await grades(app), await grades(app, BOB)) == due
    assert await rows(app, "SELECT * FROM mistakes ORDER BY 1, 2, 3") == drills
    assert list(await board(app)) == [ALICE.id]  # Bob has fallen below 50.
    await assert_sound(app)


async def test_a_round_that_ends_during_regrading_is_not_lost(app, stack, monkeypatch):
    stack(GOOD_HOLD)
    await hold_a_round(app, ALICE)
    await grades(app)
    await execute(app, "INSERT INTO regrades SELECT user_id FROM players")
    store = regrading._store

    async def play_first(*args):
        monkeypatch.setattr(regrading, "_store", store)
        await hold_a_round(app, ALICE)
        await grades(app)
        await store(*args)

    monkeypatch.setattr(regrading, "_store", play_first)
    await regrading.regrade_all(app)
    assert await grades(app) == "11"
    assert await rows(app, "SELECT * FROM regrades") == []


@pytest.mark.parametrize("damage", ["deck = 'junk'", "moves = '0:fold'", "kind = 'poker'"])
async def test_a_damaged_round_is_logged_once_and_set_aside(app, stack, caplog, damage):
    stack(GOOD_HOLD)
    damaged = (await hold_a_round(app, ALICE)).game_id
    for who in (ALICE, BOB):
        await hold_a_round(app, who)
    await tamper(app, f"UPDATE games SET {damage} WHERE id = {damaged}")
    assert (await grades(app), await grades(app, BOB)) == ("1", "1")
    await execute(app, "INSERT INTO regrades SELECT user_id FROM players")
    await regrading.regrade_all(app)
    (logged,) = [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR]
    assert f"Game {damaged} cannot be graded" in logged
    assert "Traceback" in logged


async def test_a_fault_in_the_worker_sets_aside_that_game_alone(app, monkeypatch, caplog):
    monkeypatch.setattr(BoardMode, "topic", replace(solitaire.TOPIC, cost=divmod))
    await fill_board(app, ALICE, await solitaire.deal(app, ALICE))
    await play(app, ALICE, 5, perfect)
    assert set(await grades(app)) == {"1"}
    assert caplog.text.count("cannot be graded") == 1
    await assert_sound(app)


def test_a_job_ends_once_its_turn_is_up(monkeypatch):
    monkeypatch.setattr(costing, "JOB_SECONDS", -1)
    assert costing.cost_some([(practice.cost, "j-kf", "hold")] * 3) == [
        practice.judge("j-kf", "hold").cost
    ]


def test_the_shortcuts_in_grading_change_no_grade():
    rng = random.Random(1)
    for _ in range(200):
        game = Game21.deal(Deck(rng.sample(CARDS, 52)), 1)
        while not game.is_over:
            position = Position(game.view().face_up, game.players[0].hand)
            exact = odds(position.face_up, position.hand)
            for move in Move:
                assert practice.cost(position.code, move) == float(exact.cost(move))
            assert position.hand.tally > 11 or not exact.cost(Move.HIT)
            game = game.hit()
