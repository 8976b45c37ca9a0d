"""The one way to change a bankroll, and the way to read back why it changed."""

from collections.abc import Collection

import sqlalchemy as sa

from core.storage.rows import Account, Entry, EntryKind
from core.storage.schema import ledger
from core.storage.tx import Tx
from core.storage.writes import Write


def post(
    tx: Tx,
    account: Account,
    kind: EntryKind,
    amount: int,
    *,
    in_play: int = 0,
    game_id: int | None = None,
    note: str = "",
) -> None:
    """Add `amount` to the bankroll and `in_play` to the wagers in play, and write it down."""
    account.bankroll += amount
    account.in_play += in_play
    account.peak = max(account.peak, account.wealth)
    account.entries += 1
    entry = Entry(
        user_id=account.user_id,
        number=account.entries,
        kind=kind,
        note=note,
        amount=amount,
        bankroll=account.bankroll,
        in_play=account.in_play,
        at=tx.now,
        game_id=game_id,
    )
    tx.queue(Write.ADD_ENTRY, vars(entry))


def load_entries(tx: Tx, user_id: int, numbers: Collection[int]) -> list[Entry]:
    """A player's entries with these numbers, oldest first."""
    wanted = ledger.c.user_id == user_id, ledger.c.number.in_(list(numbers))
    rows = tx.query(sa.select(ledger).where(*wanted).order_by(ledger.c.number))
    return [Entry(**row) for row in rows.mappings()]
