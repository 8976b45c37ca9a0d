"""Ledger entries with what their owner needs to recognise them."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from core.servers.schema import admin_actions
from core.storage.rows import Entry, Wallet, row_from
from core.storage.schema import games, ledger
from core.storage.transactions import Reader

_MADE_BY = sa.and_(
    admin_actions.c.guild_id == ledger.c.economy,
    admin_actions.c.member_id == ledger.c.user_id,
    admin_actions.c.entry == ledger.c.number,
)
_LINES = (
    sa.select(ledger, games.c.kind.label("game_kind"), admin_actions.c.admin_name)
    .outerjoin_from(ledger, games, games.c.id == ledger.c.game_id)
    .outerjoin(admin_actions, _MADE_BY)
    .order_by(ledger.c.number.desc())
)


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    game_kind: str | None = None
    admin_name: str | None = None  # who made an adjustment in a server's own economy, if known


def load_lines(tx: Reader, wallet: Wallet, numbers: Collection[int]) -> list[Line]:
    """A wallet's entries with these numbers, newest first."""
    own = ledger.c.user_id == wallet.user_id, ledger.c.economy == wallet.economy
    rows = tx.query(_LINES.where(*own, ledger.c.number.in_(list(numbers))))
    return [Line(row_from(Entry, row), row.game_kind, row.admin_name) for row in rows]
