"""The little we keep about a deleted player, so that deleting cannot skip a wait or a limit."""

import hmac

from core.days import DAY
from core.runtime.app import write
from core.runtime.installation import Property, get_property
from core.runtime.timers import cancel_timer, set_timer
from core.shuffle import new_secret
from core.storage.rows import SHARED, Account, Tombstone, Wallet
from core.storage.schema import tombstones
from core.storage.transactions import Reader, Writer

EXPIRY = "tombstones.expiry"  # a timer, whose subject is the time at which it is due
_KEY_PROPERTY = "tombstone_key"


def hashing_key(tx: Writer) -> str:
    """The key of every hash that stands for a player's id."""
    key = get_property(tx, _KEY_PROPERTY)
    if not key:
        key = new_secret().hex()
        # If another process adds one first, the use case is run again.
        tx.add(Property(_KEY_PROPERTY, key))
        tx.flush()
    return key


def leave_for(tx: Writer, account: Account) -> None:
    key = hashing_key(tx)
    daily_ends = ((account.daily_day or 0) + 1) * DAY
    daily_day = account.daily_day if daily_ends > tx.now else None
    wallets = tx.rows(Wallet, account.user_id)
    rounds_end = ((wallet.round_day + 1) * DAY for wallet in wallets)
    expires_at = max(tx.now + tx.rules.rebuy_wait, daily_ends, *rounds_end)
    for wallet in wallets:
        digest = _digest(key, wallet.user_id, wallet.economy)
        rounds = wallet.round_day, wallet.rounds
        tx.put(Tombstone(digest, expires_at, wallet.rebought_at, daily_day, *rounds))
    set_timer(tx, EXPIRY, expires_at, expires_at)


def find(tx: Reader, user_id: int, economy: int = SHARED) -> Tombstone | None:
    key = tx.remember(_KEY_PROPERTY, lambda: get_property(tx, _KEY_PROPERTY))
    if not key:
        return None
    found = tx.get(Tombstone, _digest(key, user_id, economy))
    return found if found and found.expires_at > tx.now else None


@write
def clear(tx: Writer, expires_at: int) -> None:
    tx.execute(tombstones.delete().where(tombstones.c.expires_at <= expires_at))
    cancel_timer(tx, EXPIRY, expires_at)


def _digest(key: str, user_id: int, economy: int) -> str:
    name = str(user_id) if economy == SHARED else f"{user_id}@{economy}"
    return hmac.new(bytes.fromhex(key), name.encode(), "sha256").hexdigest()
