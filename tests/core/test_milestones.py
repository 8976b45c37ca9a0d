"""Milestones are earned once, and come out the same from play and from a recount."""

import asyncio
import json
import random

import pytest
import sqlalchemy as sa

from core.coaching import drills, grading, recounting, reviews
from core.days import DAY
from core.feature_list import open_app
from core.modes import blackjack, daily, solitaire, solo21
from core.operator.audit import audit
from core.play import milestones
from core.privacy import deletion, exports
from core.runtime.app import read
from core.solitaire import best_slot
from core.twentyone import Move, odds
from tests.conftest import SERVER
from tests.duels import DECK, HIGH, HIGH_SCORE, LOW, accepted, fill
from tests.support import ALICE, BOB, LOSE, WIN, fill_board, hold_a_round, pass_time, rows

outlook = read(milestones.outlook)


async def earned(app, who=ALICE):
    found, _ = await milestones.collection(app, who.id)
    return {(each.track.name, each.target) for each in found}


async def stored(app):
    return [
        await rows(app, sql)
        for sql in (
            "SELECT user_id, track, target, earned_at, game_id FROM milestones ORDER BY 1, 2, 3",
            "SELECT user_id, track, value FROM progress ORDER BY 1, 2",
            "SELECT game_id, mistakes, lost FROM seats ORDER BY 1",
        )
    ]


async def run_sql(app, *statements):
    await app.database.write(lambda tx: [tx.execute(sa.text(each)) for each in statements])


async def as_after_an_upgrade(app):
    await run_sql(
        app,
        "DELETE FROM milestones",
        "DELETE FROM progress",
        "UPDATE seats SET mistakes = NULL, lost = NULL",
        "INSERT INTO recounts SELECT user_id, 0 FROM players WHERE games > 0",
    )


async def play_as_the_coach(app, who, shown):
    while not shown.is_over:
        shown = await fill_board(app, who, shown, [best_slot(shown.view.board, shown.view.card)])
    return shown


async def finish_the_daily(app, who=ALICE):
    return await fill_board(app, who, (await daily.start(app, who)).layout)


async def best_round(app, who=ALICE):
    shown = await solo21.deal(app, who, "0.10")
    while not shown.view.outcome():
        best = odds(shown.view.face_up, shown.view.players[0].hand).best
        shown = await solo21.play(app, who, shown.game_id, shown.ply, best)


async def play_a_mixture(app, clock, seed):
    rng = random.Random(seed)
    for _ in range(3):
        for who in (ALICE, BOB):
            for _ in range(6):
                await (
                    best_round(app, who) if rng.random() < 0.9 else hold_a_round(app, who, "0.10")
                )
            dealt = await blackjack.deal(app, who, "0.10")
            await blackjack.play(app, who, dealt.game_id, 0, blackjack.Move.STAND)
            await finish_the_daily(app, who)
        await grading.grade_all(app)
        clock.advance(DAY)
    await play_as_the_coach(app, ALICE, await solitaire.deal(app, ALICE))
    await grading.grade_all(app)


@pytest.fixture
async def other(app, database_url, clock, stack):
    """A second process on the same database."""
    opened = await open_app(database_url, clock=clock, shuffle=stack.shuffle)
    opened.worker.time_limit = 60
    yield opened
    await opened.close()


async def test_a_round_names_what_it_earned_and_the_next_does_not(app, stack):
    stack(LOSE)
    assert not (await hold_a_round(app, ALICE)).milestones
    stack(WIN)
    assert [each.title for each in (await hold_a_round(app, ALICE)).milestones] == ["a win in 21"]
    assert not (await hold_a_round(app, ALICE)).milestones
    assert not (await outlook(app, ALICE)).new


async def test_the_same_press_in_two_processes_earns_once(app, other, stack):
    stack(WIN)
    dealt = await solo21.deal(app, ALICE, "5")
    await asyncio.gather(
        *(solo21.play(each, ALICE, dealt.game_id, 0, Move.HOLD) for each in (app, other, app))
    )
    await asyncio.gather(grading.grade_all(app), grading.grade_all(other))
    earnings, progress, _ = await stored(app)
    assert [row.track for row in earnings] == ["21.win"]
    assert [(row.track, row.value) for row in progress] == [("21.faultless", 1), ("21.win", 1)]


async def test_a_hint_or_a_duel_earns_no_solitaire_milestone(app, stack):
    stack(DECK)
    hinted = await solitaire.deal(app, ALICE)
    await solitaire.hint(app, ALICE, hinted.game_id, 0)
    await fill_board(app, ALICE, hinted, HIGH)
    await fill(app, await accepted(app), ALICE)  # Her profile would give her score away.
    await grading.grade_all(app)
    assert await earned(app) == set()
    await fill_board(app, ALICE, await solitaire.deal(app, ALICE), HIGH)
    scores = {target for name, target in await earned(app) if name == "solitaire.score"}
    assert scores == {target for target in (20, 30, 40, 50) if target <= HIGH_SCORE} != set()


async def test_a_game_with_no_mistake_is_news_once_it_is_graded(app):
    await play_as_the_coach(app, ALICE, await solitaire.deal(app, ALICE))
    assert not (await outlook(app, ALICE)).new
    await grading.grade_all(app)
    found = await outlook(app, ALICE)
    assert [each.track.name for each in found.new] == ["solitaire.careful", "solitaire.faultless"]
    await milestones.note_shown(app, ALICE, found)
    assert not (await outlook(app, ALICE)).new


async def test_a_mistake_or_a_hint_ends_a_faultless_run(app, stack):
    async def run():
        await grading.grade_all(app)
        return (await rows(app, "SELECT value FROM progress WHERE track = '21.faultless'"))[0].value

    for _ in range(4):
        await best_round(app)
    assert await run() == 4
    stack("KH 9S 2D 3C")
    await hold_a_round(app, ALICE, "1")
    assert await run() == 0
    stack(WIN)
    await hold_a_round(app, ALICE, "1")
    dealt = await solo21.deal(app, ALICE, "1")
    await solo21.hint(app, ALICE, dealt.game_id, 0)
    await solo21.play(app, ALICE, dealt.game_id, 0, Move.HOLD)
    assert await run() == 0
    for _ in range(5):
        await hold_a_round(app, ALICE, "1")
    assert (await run(), ("21.faultless", 5) in await earned(app)) == (5, True)


async def test_yesterdays_deal_finished_after_todays_completes_a_streak(app, clock):
    await finish_the_daily(app)
    clock.advance(DAY)
    yesterdays = (await daily.start(app, ALICE)).layout
    clock.advance(DAY / 2 + 60)
    await finish_the_daily(app)
    assert ("daily.streak", 3) not in await earned(app)
    await fill_board(app, ALICE, yesterdays)
    assert ("daily.streak", 3) in await earned(app)
    assert (await audit(app)).problems == []


async def test_the_nearest_is_one_that_can_be_pursued_now(app, clock, stack):
    async def nearest():
        found = await outlook(app, ALICE)
        return found.nearest.track.name, found.nearest.target, found.so_far

    stack(DECK)
    for _ in range(6):
        await fill_board(app, ALICE, (await daily.start(app, ALICE)).layout, LOW)
        assert (await nearest())[0] != "daily.streak"
        clock.advance(DAY)
    assert await nearest() == ("daily.streak", 7, 6)
    clock.advance(DAY)
    assert (await nearest())[0] != "daily.streak"


@pytest.mark.slow
async def test_a_recount_in_two_processes_gives_what_play_gave(app, other, clock, monkeypatch):
    await play_a_mixture(app, clock, seed=1)
    from_play = await stored(app)
    assert {("daily.streak", 3), ("solitaire.faultless", 1)} <= await earned(app)
    assert (await audit(app)).problems == []

    await as_after_an_upgrade(app)
    monkeypatch.setattr(recounting, "PAGE", 4)
    await recounting.recount_some(app, ALICE.id)
    assert (await audit(app)).problems == []
    await asyncio.gather(recounting.recount_all(app), recounting.recount_all(other))
    assert await stored(app) == from_play
    assert await rows(app, "SELECT * FROM recounts") == []


@pytest.mark.parametrize("is_graded_first", [False, True])
async def test_a_game_played_during_a_recount_is_counted_once(app, is_graded_first):
    for _ in range(3):
        await best_round(app)
    await as_after_an_upgrade(app)
    await best_round(app)
    assert (await outlook(app, ALICE)).is_recounting
    if is_graded_first:
        await grading.grade_all(app)
    await pass_time(app)  # Playing took her to the front of the queue.
    await grading.grade_all(app)
    assert await rows(app, "SELECT value FROM progress WHERE track = '21.faultless'") == [(4,)]
    assert await rows(app, "SELECT * FROM timers") == []
    assert (await audit(app)).problems == []


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM milestones",
        "UPDATE milestones SET target = target + 2",
        "UPDATE progress SET value = 2 WHERE track = 'daily.streak'",
    ],
)
async def test_the_audit_finds_a_wrong_milestone(app, damage):
    await finish_the_daily(app)
    await run_sql(app, damage)
    assert any("in daily.streak" in problem for problem in (await audit(app)).problems)


async def test_they_are_exported_and_deleted(app, stack):
    stack(WIN)
    ended = await hold_a_round(app, ALICE)
    await grading.grade_all(app)
    exported = json.loads((await exports.export(app, ALICE, 10**6)).data)
    (only,), (game,) = exported["milestones"], exported["games"]
    assert (only["track"], only["target"], only["game_id"]) == ("21.win", 1, str(ended.game_id))
    assert exported["milestone_progress"] == {"21.win": 1, "21.faultless": 1}
    assert (game["mistakes"], game["lost_to_mistakes"]) == (0, 0)
    await deletion.forget(app, ALICE.id)
    assert await stored(app) == [[], [], []]


async def test_a_mistake_is_learned_once(app, stack, clock):
    stack("KH 9S 2D 3C")
    await hold_a_round(app, ALICE)
    await grading.grade_all(app)
    told = []
    for _ in range(2):
        clock.advance(DAY)
        asked = await drills.ask(app, ALICE, "21")
        for _ in ("a press", "and its double"):
            told += (await drills.answer(app, ALICE, asked, "hit")).milestones
    assert [each.title for each in told] == ["1 mistake learned in drills"]
    assert await rows(app, "SELECT value FROM progress WHERE track = 'learned'") == [(1,)]


async def test_the_points_lost_are_those_of_the_review(app):
    ended = await fill_board(app, ALICE, await solitaire.deal(app, ALICE))
    await grading.grade_all(app)
    review = (await reviews.review(app, ALICE, ended.game_id)).analysis
    assert await solitaire.latest_losses(app, ALICE.id) == [
        pytest.approx(review.mistakes, abs=0.01)
    ]


@pytest.mark.skipif(bool(SERVER), reason="It drops a SQLite trigger to damage a game.")
async def test_a_damaged_old_game_does_not_hold_up_the_recount(app):
    await fill_board(app, ALICE, await solitaire.deal(app, ALICE))
    await finish_the_daily(app)
    await as_after_an_upgrade(app)
    damage = "UPDATE games SET moves = 'x' WHERE kind = 'solitaire'"
    await run_sql(app, "DROP TRIGGER ended_games_never_change", damage)
    await recounting.recount_all(app)
    assert ("daily.streak", 1) in await earned(app)
    assert not (await outlook(app, ALICE)).is_recounting
