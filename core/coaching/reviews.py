"""The coach's review of an ended game. All its work goes in the slow lane, away from hints."""

from dataclasses import dataclass
from typing import Any, Generic

from core.coaching.refusals import GameNotOver, NoSuchMove
from core.modes.contract import Analysis, Record, Step, View
from core.modes.features import coached_modes
from core.modes.lifecycle import own_game
from core.players.history import record_of
from core.runtime.app import App, Caller
from core.runtime.use_cases import long_read
from core.storage.rows import Game
from core.storage.transactions import Reader


@dataclass(frozen=True)
class Review(Generic[View, Analysis]):
    record: Record[View]
    analysis: Analysis


@dataclass(frozen=True)
class JudgedMove(Generic[View, Step]):
    record: Record[View]
    verdict: Step


async def review(app: App, caller: Caller, game_id: int) -> Review[Any, Any]:
    """Its types are those of the game's mode. A mode with no coach has None for an analysis."""
    with app.worker.backlog.admit(caller.id):
        game, record = await _ended(app, caller, game_id)
        mode = coached_modes(app).get(game.kind)
        return Review(record, await mode.review(app, game) if mode else None)


async def judge(app: App, caller: Caller, game_id: int, number: int) -> JudgedMove[Any, Any]:
    """One step of a review, for the price of one hint. Moves are counted from 1."""
    with app.worker.backlog.admit(caller.id):
        game, record = await _ended(app, caller, game_id)
        mode = coached_modes(app).get(game.kind)
        if not (mode and (job := mode.judge(game, number))):
            raise NoSuchMove
        return JudgedMove(record, await app.worker.slow(job))


@long_read
def _ended(tx: Reader, caller: Caller, game_id: int) -> tuple[Game, Record[Any]]:
    game = own_game(tx, caller.id, game_id)
    if not game.is_over:
        raise GameNotOver
    record = record_of(tx, game, caller.id)
    assert isinstance(record, Record), "own_game refuses a void game"
    return game, record
