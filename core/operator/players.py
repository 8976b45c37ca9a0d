"""One player as a host needs to see them. Nothing is replayed, so a damaged game is listed too."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from core.runtime.findings import Values
from core.runtime.use_cases import read
from core.storage.rows import GLOBAL, Account, Wallet
from core.storage.schema import games, members, seats
from core.storage.transactions import Reader


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    account: Account
    wallets: Sequence[Wallet]
    open_games: Sequence[Values]  # each with its id, kind, started_at and what they have staked


@read
def look_up(tx: Reader, user_id: int) -> Player | None:
    account = tx.account(user_id)
    if not account:
        return None
    name = sa.select(members.c.name).filter_by(user_id=user_id).where(members.c.scope <= GLOBAL)
    open_games = (
        sa.select(games.c.id, games.c.kind, games.c.started_at, seats.c.staked)
        .join_from(seats, games)
        .where(seats.c.user_id == user_id, seats.c.open_as.is_not(None))
        .order_by(games.c.id)
    )
    wallets = tx.rows(Wallet, user_id)
    return Player(tx.query(name).scalar() or "", account, wallets, tx.query(open_games).all())
