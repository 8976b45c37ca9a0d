import asyncio

import pytest

from core.errors import Refusal
from core.services import coaching, daily, grading, profiles, twentyone
from core.services.house import House
from core.storage.boards import Board
from core.twentyone import Move
from tests.support import ALICE, LOSE, WIN, account, hold_a_round, player, rows


async def grades(house):
    while await grading.grade_some(house):
        pass
    return (await account(house, ALICE)).grades


async def test_only_decisions_before_the_first_hint_are_graded(house, stack):
    stack("2H 9S 3D KC 2C 4C")
    game = (await twentyone.deal(house, ALICE, "1")).game_id
    await twentyone.play(house, ALICE, game, 0, Move.HIT)
    await coaching.round_hint(house, ALICE, game, 1)
    await twentyone.play(house, ALICE, game, 1, Move.HIT)
    await coaching.round_hint(house, ALICE, game, 2)
    await twentyone.play(house, ALICE, game, 2, Move.HOLD)
    assert await grades(house) == "1"


async def test_skill_starts_at_50_decisions_and_keeps_the_last_200(house, stack):
    stack(LOSE)  # Holding on 16 here is a mistake.
    for _ in range(49):
        await hold_a_round(house, ALICE, "0.01")
    await grades(house)
    assert (await profiles.profile(house, ALICE.id, None)).accuracy is None
    stack(WIN)
    await hold_a_round(house, ALICE, "0.01")
    await grades(house)
    found = await profiles.profile(house, ALICE.id, None)
    assert (found.accuracy, found.ranks[Board.SKILL]) == (200, 1)
    for _ in range(189):
        await hold_a_round(house, ALICE, "0.01")
    assert await grades(house) == "0" * 10 + "1" * 190


async def test_grading_survives_a_restart_and_counts_once(house, database_url, stack):
    stack(WIN)
    await hold_a_round(house, ALICE)
    restarted = await House.open(database_url)
    await asyncio.gather(grading.grade_some(restarted), grading.grade_some(house))
    await restarted.close()
    assert await grades(house) == "1"


async def test_a_hint_that_is_refused_or_out_of_date_marks_nothing(house, stack):
    stack("2H 9S 3D KC 2C")
    game = (await twentyone.deal(house, ALICE, "1")).game_id
    await twentyone.play(house, ALICE, game, 0, Move.HIT)
    shown, odds = await coaching.round_hint(house, ALICE, game, 0)
    assert (shown.ply, odds) == (1, None)
    house.worker.backlog.limit = 0
    with pytest.raises(Refusal, match="coach is busy"):
        await coaching.round_hint(house, ALICE, game, 1)
    assert await rows(house, "SELECT hinted_at FROM seats") == [(None,)]


async def test_there_is_no_review_of_an_open_game_and_no_hint_for_the_daily(house):
    game = (await daily.start(house, ALICE)).layout.game_id
    with pytest.raises(Refusal, match="Finish the game"):
        await coaching.review(house, ALICE, game)
    with pytest.raises(Refusal, match="without hints"):
        await coaching.solitaire_hint(house, ALICE, game, 0)


async def test_reviews_past_the_backlog_are_refused_and_one_user_gets_a_small_share(house):
    async def reviews(asks):
        found = await asyncio.gather(
            *(coaching.review(house, *ask) for ask in asks), return_exceptions=True
        )
        return sum(isinstance(each, coaching.Review) for each in found), {
            str(each) for each in found if isinstance(each, Exception)
        }

    crowd = [player(n) for n in range(45)]
    rounds = await asyncio.gather(*(hold_a_round(house, who) for who in crowd))
    asks = [(who, shown.game_id) for who, shown in zip(crowd, rounds, strict=True)]
    busy = {"The coach is busy. Ask again in a few seconds."}
    assert await reviews(asks) == (40, busy)
    assert await reviews(asks[:1] * 10) == (4, busy)
