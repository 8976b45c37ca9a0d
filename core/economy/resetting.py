"""Taking one wallet from a season that has ended into the next."""

from collections.abc import Sequence

import sqlalchemy as sa

from core.economy.economies import Economy
from core.economy.ledger import post
from core.economy.schema import SeasonEnd
from core.storage.rows import IDS, EntryKind, Wallet
from core.storage.schema import ledger, wallets
from core.storage.transactions import BatchWriter, Reader

_LAST_ROUND_OR_RESET = (
    sa.select(ledger.c.kind)
    .where(ledger.c.user_id == wallets.c.user_id, ledger.c.economy == wallets.c.economy)
    .where(ledger.c.kind.in_(["win", "tie", "lose", "season"]))
    .order_by(ledger.c.number.desc())
    .limit(1)
    .scalar_subquery()
)
_HAVE_PLAYED = sa.select(wallets.c.user_id).where(
    wallets.c.user_id.in_(IDS),
    wallets.c.economy == sa.bindparam("economy"),
    _LAST_ROUND_OR_RESET != "season",
)


def season_end(tx: Reader, economy_id: int) -> SeasonEnd:
    stored = tx.remember((SeasonEnd, economy_id), lambda: tx.get(SeasonEnd, economy_id))
    return stored or SeasonEnd(economy_id)


def catch_up(tx: BatchWriter, wallet: Wallet, economy: Economy) -> None:
    """Reset a wallet that the season's end has yet to reach, so that it plays in the new season.

    With money in play it stays in the old one, until those rounds have ended.
    """
    end = season_end(tx, economy.id)
    if end.is_under_way and wallet.season < end.season and not wallet.in_play:
        reset_wallets(tx, [wallet], economy, end)


def reset_wallets(tx: BatchWriter, due: Sequence[Wallet], economy: Economy, end: SeasonEnd) -> None:
    """Note each one's result, and return it to the start. An unused one needs no entry."""
    ids = [wallet.user_id for wallet in due]
    have_played = set(tx.query(_HAVE_PLAYED, ids=ids, economy=economy.id).scalars())
    for wallet in due:
        has_played = wallet.user_id in have_played
        wallet.season, wallet.season_result = end.season, wallet.wealth if has_played else None
        if has_played or wallet.bankroll != economy.start:
            post(tx, wallet, EntryKind.SEASON, economy.start - wallet.bankroll)
