"""The one way to change a bankroll, and the way to read back why it changed."""

from collections.abc import Collection

import sqlalchemy as sa

from core.economy.leaderboards import BANKROLL
from core.storage.rows import Entry, EntryKind, Wallet
from core.storage.schema import ledger
from core.storage.transactions import BatchWriter, Reader


def post(
    tx: BatchWriter,
    wallet: Wallet,
    kind: EntryKind,
    amount: int,
    *,
    in_play: int = 0,
    game_id: int | None = None,
    note: str = "",
) -> None:
    """Add `amount` to the bankroll and `in_play` to the stakes in play, and write it down."""
    wallet.bankroll += amount
    wallet.in_play += in_play
    wallet.peak = max(wallet.peak, wallet.wealth)
    wallet.entries += 1
    tx.add(
        Entry(
            user_id=wallet.user_id,
            economy=wallet.economy,
            number=wallet.entries,
            kind=kind,
            note=note,
            amount=amount,
            bankroll=wallet.bankroll,
            in_play=wallet.in_play,
            at=tx.now,
            game_id=game_id,
        )
    )
    if amount + in_play or kind is EntryKind.START:
        BANKROLL.post(tx, wallet.user_id)


def load_entries(tx: Reader, wallet: Wallet, numbers: Collection[int]) -> list[Entry]:
    """A wallet's entries with these numbers, oldest first."""
    query = sa.select(ledger).filter_by(user_id=wallet.user_id, economy=wallet.economy)
    return tx.load(Entry, query.where(ledger.c.number.in_(list(numbers))).order_by(ledger.c.number))
