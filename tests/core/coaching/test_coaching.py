import asyncio

import pytest

from core.coaching import grading, reviews
from core.errors import Refusal
from core.feature_list import open_app
from core.modes import daily, solitaire, solo21
from core.twentyone import Move
from tests.support import ALICE, LOSE, account, hold_a_round, player, rows


async def grades(app):
    while await grading.grade_some(app):
        pass
    return (await account(app, ALICE)).grades


async def test_grading_survives_a_restart_and_counts_once(app, database_url, stack):
    stack(LOSE)
    await hold_a_round(app, ALICE)
    restarted = await open_app(database_url)
    await asyncio.gather(grading.grade_some(restarted), grading.grade_some(app))
    await restarted.close()
    assert await grades(app) == "0"


async def test_a_hint_that_is_refused_or_out_of_date_marks_nothing(app, stack):
    stack("2H 9S 3D KC 2C")
    game = (await solo21.deal(app, ALICE, "1")).game_id
    await solo21.play(app, ALICE, game, 0, Move.HIT)
    shown, odds = await solo21.hint(app, ALICE, game, 0)
    assert (shown.ply, odds) == (1, None)
    app.worker.backlog.limit = 0
    with pytest.raises(Refusal, match="coach is busy"):
        await solo21.hint(app, ALICE, game, 1)
    assert await rows(app, "SELECT hinted_at FROM seats") == [(None,)]


async def test_there_is_no_review_of_an_open_game_and_no_hint_for_the_daily(app):
    game = (await daily.start(app, ALICE)).layout.game_id
    with pytest.raises(Refusal, match="Finish the game"):
        await reviews.review(app, ALICE, game)
    with pytest.raises(Refusal, match="without hints"):
        await solitaire.hint(app, ALICE, game, 0)


async def test_reviews_past_the_backlog_are_refused_and_one_user_gets_a_small_share(app):
    async def ask_for(asks):
        found = await asyncio.gather(
            *(reviews.review(app, *ask) for ask in asks), return_exceptions=True
        )
        return sum(isinstance(each, reviews.Review) for each in found), {
            str(each) for each in found if isinstance(each, Exception)
        }

    crowd = [player(n) for n in range(45)]
    rounds = await asyncio.gather(*(hold_a_round(app, who) for who in crowd))
    asks = [(who, shown.game_id) for who, shown in zip(crowd, rounds, strict=True)]
    busy = {"The coach is busy. Ask again in a few seconds."}
    assert await ask_for(asks) == (40, busy)
    assert await ask_for(asks[:1] * 10) == (4, busy)
