"""A sitting: the rounds that one table has finished. Its figures are read from their seats."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.modes.tables.schema import TableRound, table_rounds
from core.storage.schema import seats
from core.storage.transactions import Reader


@dataclass(frozen=True, slots=True)
class Sitting:
    totals: dict[int, int]  # cents gained, by player
    last_round: int | None


def sitting_of(tx: Reader, table: TableRound) -> Sitting:
    gain, latest = sa.func.sum(seats.c.payout - seats.c.staked), sa.func.max(seats.c.game_id)
    settled = _in_sitting(table), seats.c.payout.is_not(None)
    query = sa.select(seats.c.user_id, gain, latest).where(*settled).group_by(seats.c.user_id)
    rows = tx.query(query).all()
    return Sitting(
        {user_id: int(cents) for user_id, cents, _ in rows if user_id},
        max((game_id for _, _, game_id in rows), default=None),
    )


def last_wager(tx: Reader, table: TableRound, user_id: int) -> int | None:
    query = sa.select(seats.c.user_id, seats.c.wager).where(_in_sitting(table))
    wagers = {row.user_id: row.wager for row in tx.query(query.order_by(seats.c.game_id))}
    return wagers.get(user_id)


def _in_sitting(table: TableRound) -> sa.ColumnElement[bool]:
    return seats.c.game_id.in_(sa.select(table_rounds.c.game_id).filter_by(sitting=table.sitting))
