"""What happens when time passes. Every deadline is in the database, so any process can act."""

import logging
from dataclasses import dataclass

import sqlalchemy as sa

from core.errors import Unavailable
from core.runtime.app import App, reads, writes
from core.services import daily, tables
from core.services.table_rounds import TableState
from core.storage.boards import daily_board
from core.storage.rows import Kind
from core.storage.schema import games, seats, standings, tombstones
from core.storage.tx import Tx

log = logging.getLogger(__name__)

BATCH = 200


@dataclass(frozen=True, slots=True)
class _Due:
    tables: list[int]
    daily_players: list[int]
    has_litter: bool


async def pass_time(app: App) -> list[TableState]:
    """Act on the deadlines that have passed, and return the tables that changed."""
    due = await _due(app)
    if due.daily_players:
        await daily.close_late(app, due.daily_players)
    if due.has_litter:
        await _tidy(app)
    changed = []
    for game_id in due.tables:
        try:
            if state := await tables.pass_deadline(app, game_id):
                changed.append(state)
        except Unavailable:
            break  # The rest are still due next time, and these must be shown.
        except Exception:
            log.exception("Table %d could not pass its deadline", game_id)
    return changed


@reads
def running_tables(tx: Tx) -> list[int]:
    running = games.c.deadline.is_not(None), games.c.kind == Kind.TABLE
    return list(tx.query(sa.select(games.c.id).where(*running)).scalars())


def _litter(tx: Tx) -> dict[sa.Table, sa.ColumnElement[bool]]:
    """Expired tombstones, and the daily boards from before yesterday."""
    old_boards = standings.c.board.between(daily_board(0), daily_board(tx.today - 2))
    return {tombstones: tombstones.c.expires_at <= tx.now, standings: old_boards}


@reads
def _due(tx: Tx) -> _Due:
    late = sa.select(games.c.id).where(games.c.deadline <= tx.now).order_by(games.c.deadline)
    player = sa.select(seats.c.user_id).where(seats.c.game_id == games.c.id).scalar_subquery()
    dailies = late.where(games.c.kind == Kind.DAILY).with_only_columns(player).select_from(games)
    litter = sa.or_(*(sa.exists().where(test) for test in _litter(tx).values()))
    return _Due(
        list(tx.query(late.where(games.c.kind == Kind.TABLE).limit(BATCH)).scalars()),
        list(set(tx.query(dailies.limit(BATCH)).scalars())),
        bool(tx.query(sa.select(litter)).scalar()),
    )


@writes
def _tidy(tx: Tx) -> None:
    for table, test in _litter(tx).items():
        tx.execute(table.delete().where(test))
