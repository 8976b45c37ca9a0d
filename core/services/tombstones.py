"""What is remembered of a deleted player: enough that deleting skips no wait, and no more."""

import hmac

import sqlalchemy as sa

from core.shuffle import new_secret
from core.storage.facts import get_fact, set_fact
from core.storage.rows import DAY, Account
from core.storage.schema import tombstones
from core.storage.tx import Tx

_KEY = "tombstone_key"


def _digest(key: str, user_id: int) -> str:
    return hmac.new(bytes.fromhex(key), str(user_id).encode(), "sha256").hexdigest()


def leave(tx: Tx, account: Account) -> None:
    key = get_fact(tx, _KEY)
    if not key:
        key = new_secret().hex()
        set_fact(tx, _KEY, key, replace=False)
    digest = _digest(key, account.user_id)
    daily_ends = ((account.daily_day or 0) + 1) * DAY
    tx.execute(tombstones.delete().where(tombstones.c.digest == digest))
    tx.execute(
        tombstones.insert(),
        digest=digest,
        expires_at=max(tx.now + tx.rules.rebuy_wait, daily_ends),
        rebought_at=account.rebought_at,
        daily_day=account.daily_day if daily_ends > tx.now else None,
    )


def recall(tx: Tx, account: Account) -> bool:
    """Give a new account the waits of its deleted self. False if it had none."""
    # Most of the time there is no tombstone at all, and a crowd of newcomers need ask only once.
    key = tx.remember(_KEY, lambda: get_fact(tx, _KEY) if _any_live(tx) else None)
    if not key:
        return False
    mine = tombstones.c.digest == _digest(key, account.user_id)
    row = tx.query(sa.select(tombstones).where(mine, tombstones.c.expires_at > tx.now)).first()
    if row:
        account.rebought_at, account.daily_day = row.rebought_at, row.daily_day
    return row is not None


def _any_live(tx: Tx) -> bool:
    return bool(tx.query(sa.select(sa.exists().where(tombstones.c.expires_at > tx.now))).scalar())
