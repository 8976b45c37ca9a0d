"""A host's correction to one bankroll."""

from core.economy.adjustments import adjust_wallet
from core.economy.economies import economy_by_id
from core.economy.wallets import find_wallet, open_wallet
from core.errors import Refusal
from core.runtime.use_cases import write
from core.storage.rows import SHARED
from core.storage.transactions import Writer


@write
def adjust(tx: Writer, user_id: int, cents: int, reason: str, economy_id: int = SHARED) -> int:
    """Add `cents` through the ledger, where the player sees `reason`. Returns the bankroll."""
    if not tx.account(user_id):
        raise Refusal(f"No player has the id {user_id}. Right-click them and Copy User ID.")
    if economy_id != SHARED and not find_wallet(tx, user_id, economy_id):
        raise Refusal(f"Player {user_id} has no bankroll in the own economy of {economy_id}.")
    wallet = open_wallet(tx, user_id, economy_by_id(tx, economy_id))
    adjust_wallet(tx, wallet, cents, reason)
    return wallet.bankroll
