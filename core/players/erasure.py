"""Deleting a player."""

from enum import Enum, auto

from core.modes.contract import Shared, Timed
from core.modes.features import all_features, mode_named
from core.players import tombstones
from core.players.purging import purge
from core.players.visitors import find_visitor
from core.runtime.use_cases import write
from core.storage.rows import Account
from core.storage.timers import cancel_timer
from core.storage.transactions import Writer


class Erasure(Enum):
    DONE = auto()
    UNDER_WAY = auto()  # Nobody sees the player any more, and a timer removes the rest.
    AFTER_THE_ROUND = auto()
    NOTHING_STORED = auto()


@write
def forget(tx: Writer, user_id: int) -> Erasure:
    """Delete a player's data now or, if others are playing with them, when that round ends."""
    if tx.is_erasing(user_id):
        return Erasure.UNDER_WAY
    account = tx.account(user_id)
    if not account:
        was_recorded = _tell_features(tx, user_id)
        if visitor := find_visitor(tx, user_id):
            tx.delete(visitor)
        return Erasure.DONE if visitor or was_recorded else Erasure.NOTHING_STORED
    account.leaving = True
    if not erase_if_leaving(tx, user_id):
        return Erasure.AFTER_THE_ROUND
    return Erasure.UNDER_WAY if tx.is_erasing(user_id) else Erasure.DONE


@write
def keep(tx: Writer, user_id: int) -> None:
    """Call off a deletion that is still waiting for a round to end."""
    if account := tx.account(user_id):
        account.leaving = False


def erase_if_leaving(tx: Writer, user_id: int | None) -> bool:
    """A mode that made a deletion wait calls this when it lets the player go."""
    account = tx.account(user_id) if user_id else None
    if not account or not account.leaving:
        return False
    tx.reload(account.user_id)  # to see their open games as they now stand
    for game in tx.open_games(account.user_id):
        mode = mode_named(tx, game.kind)
        if isinstance(mode, Shared) and not mode.release(tx, game.id, account.user_id):
            return False
    _erase(tx, account)
    return True


def _tell_features(tx: Writer, user_id: int) -> bool:
    """Have each do what foreign keys cannot. True if any keeps a record without an account."""
    had_rows = [feature.forget(tx, user_id) for feature in all_features(tx) if feature.forget]
    return any(had_rows)


def _erase(tx: Writer, account: Account) -> None:
    user_id = account.user_id
    tombstones.leave(tx, account)
    _tell_features(tx, user_id)
    for game in tx.open_games(user_id):
        if isinstance(mode := mode_named(tx, game.kind), Timed):
            cancel_timer(tx, mode.deadline_timer, game.id)
    purge(tx, account)
