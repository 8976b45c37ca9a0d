"""Deleting a player."""

from enum import Enum, auto

import sqlalchemy as sa

from core.modes.contract import all_modes, mode_named
from core.players import tombstones
from core.runtime.use_cases import write
from core.storage.rows import Account
from core.storage.schema import games, players, seats
from core.storage.timers import cancel_timer
from core.storage.transactions import Writer


class Erasure(Enum):
    DONE = auto()
    AFTER_THE_ROUND = auto()
    NOTHING_STORED = auto()


@write
def forget(tx: Writer, user_id: int) -> Erasure:
    """Delete a player's data now or, if others are playing with them, when that round ends."""
    account = tx.account(user_id)
    if not account:
        _tell_modes(tx, user_id)
        return Erasure.NOTHING_STORED
    account.leaving = True
    return Erasure.DONE if erase_if_leaving(tx, user_id) else Erasure.AFTER_THE_ROUND


def erase_if_leaving(tx: Writer, user_id: int | None) -> bool:
    """A mode that made a deletion wait calls this when it lets the player go."""
    account = tx.account(user_id) if user_id else None
    if not account or not account.leaving:
        return False
    tx.unload(account.user_id)  # to see their open games as they now stand
    for game in tx.open_games(account.user_id):
        if not mode_named(game.kind).release(tx, game.id, account.user_id):
            return False
    _erase(tx, account)
    return True


def _tell_modes(tx: Writer, user_id: int) -> None:
    for mode in all_modes():
        mode.forget(tx, user_id)


def _erase(tx: Writer, account: Account) -> None:
    user_id = account.user_id
    tombstones.leave(tx, account)
    _tell_modes(tx, user_id)
    for game in tx.open_games(user_id):
        cancel_timer(tx, mode_named(game.kind).deadline_timer, game.id)
    tx.unload(user_id)
    theirs = sa.select(seats.c.game_id).filter_by(user_id=user_id)
    solo = [mode.kind for mode in all_modes() if mode.is_solo]
    tx.execute(games.delete().where(games.c.id.in_(theirs), games.c.kind.in_(solo)))
    # Foreign keys delete the rest of their rows, and blank their seats in shared games.
    tx.execute(players.delete().filter_by(user_id=user_id))
