"""The coach's review of an ended game."""

from dataclasses import dataclass
from typing import Any

from core.coaching.refusals import GameNotOver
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


async def review(app: App, caller: Caller, game_id: int) -> Review:
    with app.worker.backlog.admit(caller.id):
        game, record = await _ended(app, caller, game_id)
        return Review(record, await mode_named(game.kind).review(app, game))


@long_read
def _ended(tx: Reader, caller: Caller, game_id: int) -> tuple[Game, Record[Any]]:
    game = own_game(tx, caller.id, game_id)
    if not game.is_over:
        raise GameNotOver
    return game, record_of(tx, game, caller.id)
