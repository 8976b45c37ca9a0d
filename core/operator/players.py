"""One player as a host sees them, and correcting their bankroll.

Nothing is replayed, so a damaged game is listed too.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from core.admin.seasons import enter_season
from core.economy.ledger import NotAnAdjustment, adjust_wallet, parse_signed_amount
from core.economy.wallets import find_wallet, open_wallet
from core.errors import Refusal
from core.money import dollars
from core.runtime.app import read, write
from core.runtime.findings import Values
from core.servers.settings import economy_by_id
from core.storage.rows import GLOBAL, SHARED, Account, Wallet
from core.storage.schema import games, members, seats
from core.storage.transactions import Reader, Writer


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


def parse_adjustment(text: str) -> int:
    """Signed cents. A shell may have changed what the host typed, so a refusal quotes it."""
    try:
        return parse_signed_amount(text)
    except NotAnAdjustment as why:
        raise Refusal(
            f'"{why.typed}" is not an amount. Give dollars such as 5 or -2.50: not 0, with at '
            f"most two decimal places, and at most {dollars(why.highest)}."
        ) from None


@write
def adjust(tx: Writer, user_id: int, cents: int, reason: str, economy_id: int = SHARED) -> int:
    """Add `cents` through the ledger, where the player sees `reason`. Returns the bankroll."""
    if not tx.account(user_id):
        raise Refusal(f"No player has the id {user_id}. Right-click them and Copy User ID.")
    if economy_id != SHARED and not find_wallet(tx, user_id, economy_id):
        raise Refusal(f"Player {user_id} has no bankroll in the own economy of {economy_id}.")
    enter_season(tx, user_id, economy_id)
    wallet = open_wallet(tx, user_id, economy_by_id(tx, economy_id))
    adjust_wallet(tx, wallet, cents, reason)
    return wallet.bankroll
