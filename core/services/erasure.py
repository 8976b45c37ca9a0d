"""Deleting a player."""

from enum import Enum, auto

import sqlalchemy as sa

from core.runtime.app import writes
from core.services import tombstones
from core.storage.rows import Account, Kind
from core.storage.schema import games, seats
from core.storage.tx import Tx


class Erasure(Enum):
    DONE = auto()
    AFTER_THE_ROUND = auto()
    NOTHING_STORED = auto()


@writes
def forget(tx: Tx, user_id: int) -> Erasure:
    """Delete a player's data now or, if they sit at a table, when they get up from it."""
    account = tx.account(user_id)
    if not account:
        return Erasure.NOTHING_STORED
    if Kind.TABLE in tx.open_games(user_id):
        account.leaving = True
        return Erasure.AFTER_THE_ROUND
    _erase(tx, account)
    return Erasure.DONE


def erase_if_leaving(tx: Tx, account: Account) -> None:
    if account.leaving:
        _erase(tx, account)


def _erase(tx: Tx, account: Account) -> None:
    tombstones.leave(tx, account)
    theirs = sa.select(seats.c.game_id).filter_by(user_id=account.user_id)
    tx.execute(games.delete().where(games.c.id.in_(theirs), games.c.kind != Kind.TABLE))
    tx.delete_account(account)
