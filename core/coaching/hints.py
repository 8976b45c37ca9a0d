"""Recording that a hint was taken."""

from core.modes.lifecycle import own_game
from core.runtime.app import Caller
from core.runtime.use_cases import batched_write
from core.storage.rows import Seat
from core.storage.transactions import BatchWriter


@batched_write
def mark_hinted(tx: BatchWriter, caller: Caller, game_id: int, ply: int) -> bool:
    """Call it once the hint is ready, so a refused one costs nothing. False if it is too late."""
    game = own_game(tx, caller.id, game_id)
    if not game.awaits(ply):
        return False
    seat = game.seat
    if ply not in seat.hinted_plies:
        plies = [*seat.hinted_plies, ply]
        seat.hinted_at, seat.hints = plies[0], " ".join(map(str, plies))
    return True


def is_known_whether_hinted(seat: Seat, ply: int) -> bool:
    """An old game has only its first hint stored, so its later moves cannot be graded fairly."""
    return bool(seat.hints) or seat.hinted_at is None or ply <= seat.hinted_at
