"""Recording that a hint was taken."""

from core.modes.lifecycle import own_game
from core.runtime.app import Caller
from core.runtime.use_cases import batched_write
from core.storage.transactions import BatchWriter


@batched_write
def mark_hinted(tx: BatchWriter, caller: Caller, game_id: int, ply: int) -> bool:
    """Call it once the hint is ready, so a refused one costs nothing. False if it is too late."""
    game = own_game(tx, caller.id, game_id)
    if not game.awaits(ply):
        return False
    if game.seat.hinted_at is None:
        game.seat.hinted_at = ply
        tx.save(game.seat)
    return True
