"""The coach's review of an ended game, and charts. Both use the slow worker, away from hints."""

import asyncio
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from core.charts import Chart, draw
from core.coaching.drills import Practice, practice_of
from core.errors import Refusal
from core.history.records import record_of
from core.play.features import coached_modes
from core.play.games import own_game
from core.play.modes import Analysis, Record, Step, View
from core.runtime.app import App, Caller, long_read
from core.runtime.backlog import CoachBusy
from core.storage.rows import Game
from core.storage.transactions import Reader
from core.translation import N_

CHART_TIME_LIMIT = 5  # seconds


class GameNotOver(Refusal):
    _sentence = N_("Finish the game first.")


class NoSuchMove(Refusal):
    _sentence = N_("That move is not part of this review.")


@dataclass(frozen=True)
class Review(Generic[View, Analysis]):
    record: Record[View]
    analysis: Analysis
    practice: Practice = Practice.DUE


@dataclass(frozen=True)
class JudgedMove(Generic[View, Step]):
    record: Record[View]
    verdict: Step
    practice: Practice = Practice.DUE


async def review(app: App, caller: Caller, game_id: int) -> Review[Any, Any]:
    """The result's types depend on the game's mode. With no coach, the analysis is None."""
    with app.worker.backlog.admit(caller.id):
        game, record, practice = await _ended_game(app, caller, game_id)
        mode = coached_modes(app).get(game.kind)
        return Review(record, await mode.review(app, game) if mode else None, practice)


async def judge(app: App, caller: Caller, game_id: int, number: int) -> JudgedMove[Any, Any]:
    """One step of a review, which is as much work as one hint. Moves are counted from 1."""
    with app.worker.backlog.admit(caller.id):
        game, record, practice = await _ended_game(app, caller, game_id)
        mode = coached_modes(app).get(game.kind)
        if not (mode and (job := mode.judge(game, number))):
            raise NoSuchMove
        return JudgedMove(record, await app.worker.slow(job), practice)


async def ended_record(app: App, caller: Caller, game_id: int) -> Record[Any]:
    _, record, _ = await _ended_game(app, caller, game_id)
    return record


async def draw_charts(app: App, caller: Caller, *charts: Chart) -> bytes | None:
    """One PNG, or None if the coach is too busy: a screen is still worth showing without it."""
    try:
        with app.worker.backlog.admit(caller.id):
            return await asyncio.wait_for(app.worker.slow(partial(draw, *charts)), CHART_TIME_LIMIT)
    except (CoachBusy, TimeoutError):
        return None


@long_read
def _ended_game(tx: Reader, caller: Caller, game_id: int) -> tuple[Game, Record[Any], Practice]:
    game = own_game(tx, caller.id, game_id)
    if not game.is_over:
        raise GameNotOver
    record = record_of(tx, game, caller.id)
    assert isinstance(record, Record), "own_game refuses a void game"
    return game, record, practice_of(tx, game, caller.id)
