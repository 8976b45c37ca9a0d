"""The coach's review of an ended game. All its work goes in the slow lane, away from hints."""

from dataclasses import dataclass
from typing import Any

from core.coaching.refusals import GameNotOver, NoSuchMove
from core.modes.contract import Record, mode_named
from core.modes.lifecycle import own_game
from core.players.history import record_of
from core.runtime.app import App, Caller
from core.runtime.use_cases import long_read
from core.storage.rows import Game
from core.storage.transactions import Reader


@dataclass(frozen=True, slots=True)
class Review:
    record: Record[Any]
    analysis: Any  # whatever the game's mode gives


@dataclass(frozen=True, slots=True)
class JudgedMove:
    record: Record[Any]
    verdict: Any  # whatever the game's mode gives


async def review(app: App, caller: Caller, game_id: int) -> Review:
    with app.worker.backlog.admit(caller.id):
        game, record = await _ended(app, caller, game_id)
        return Review(record, await mode_named(game.kind).review(app, game))


async def judge(app: App, caller: Caller, game_id: int, number: int) -> JudgedMove:
    """One step of a review, for the price of one hint. Moves are counted from 1."""
    with app.worker.backlog.admit(caller.id):
        game, record = await _ended(app, caller, game_id)
        if not (job := mode_named(game.kind).judge(game, number)):
            raise NoSuchMove
        return JudgedMove(record, await app.worker.slow(job))


@long_read
def _ended(tx: Reader, caller: Caller, game_id: int) -> tuple[Game, Record[Any]]:
    game = own_game(tx, caller.id, game_id)
    if not game.is_over:
        raise GameNotOver
    return game, record_of(tx, game, caller.id)
