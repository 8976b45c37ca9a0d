"""Starting afresh: every wager is settled, the leaders are recorded, and all return to $20.00."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.economy.leaderboards import BANKROLL, LAST_SEASON, last_season
from core.errors import Refusal
from core.modes.contract import all_modes
from core.money import STARTING_BANKROLL
from core.rankings.ranking import ACTIVE_DAYS, ROWS_PER_PAGE, Standing
from core.runtime.progress import Progress, silent
from core.runtime.use_cases import write
from core.storage.rows import GLOBAL, SHARED, EntryKind
from core.storage.schema import all_tables, ledger, standings, wallets
from core.storage.transactions import Writer

LOCK_TRIES = 120
LOCK_NOT_AVAILABLE = "55P03"

_IS_SHARED = wallets.c.economy == SHARED


@dataclass(frozen=True, slots=True)
class Season:
    players: int
    tables: int  # closed or settled
    rounds: int  # solo ones, settled
    leaders: list[Standing]  # on the global leaderboard


@write
def end_season(tx: Writer, progress: Progress = silent) -> Season:
    """All in one transaction, during which other writers wait."""
    if tx.dialect == "postgresql":
        _shut_out_writers(tx)
    ended = [(mode, game_id) for mode in all_modes() for game_id in mode.open_in(tx, SHARED)]
    for done, (mode, game_id) in enumerate(ended, start=1):
        mode.force_end(tx, game_id)
        tx.flush()
        progress("Settling rounds", done, len(ended))
    if tx.query(sa.select(sa.exists().where(_IS_SHARED, wallets.c.in_play != 0))).scalar():
        raise Refusal("Some money in play belongs to no open round. Run: twentyone audit")
    progress("Recording the leaders", 0, None)
    _record_leaders(tx)
    progress("Resetting bankrolls", 0, None)
    reset, solo = _reset_bankrolls(tx), sum(mode.is_solo for mode, _ in ended)
    return Season(reset, len(ended) - solo, solo, last_season(tx, GLOBAL, ROWS_PER_PAGE))


def _shut_out_writers(tx: Writer) -> None:
    """Moves lock rows of several tables, in no one order.

    So give way and try again, sooner than PostgreSQL would pick a deadlock's victim.
    """
    names = ", ".join(table.name for table in all_tables())
    tx.execute(sa.text("SET LOCAL lock_timeout = '250ms'"))
    for tries_left in reversed(range(LOCK_TRIES)):
        try:
            with tx.connection.begin_nested():
                tx.execute(sa.text(f"LOCK TABLE {names} IN EXCLUSIVE MODE"))
            break
        except sa.exc.DBAPIError as error:
            if not tries_left or getattr(error.orig, "sqlstate", "") != LOCK_NOT_AVAILABLE:
                raise
    tx.execute(sa.text("SET LOCAL lock_timeout TO DEFAULT"))


def _record_leaders(tx: Writer) -> None:
    """The first page of each scope's bankroll leaderboard."""
    row = standings.c
    place = sa.func.row_number().over(
        partition_by=row.scope, order_by=(row.value.desc(), row.user_id)
    )
    is_shown = (row.scope <= GLOBAL) | (row.seen_day >= tx.today - ACTIVE_DAYS)
    ranked = (
        sa.select(standings, place.label("place")).where(row.board == BANKROLL.name, is_shown)
    ).subquery()
    leaders = sa.select(
        ranked.c.user_id, ranked.c.scope, sa.literal(LAST_SEASON), ranked.c.value, ranked.c.seen_day
    ).where(ranked.c.place <= ROWS_PER_PAGE)
    tx.execute(standings.delete().filter_by(board=LAST_SEASON))
    columns = ["user_id", "scope", "board", "value", "seen_day"]
    tx.execute(standings.insert().from_select(columns, leaders))


def _reset_bankrolls(tx: Writer) -> int:
    wallet, fresh = wallets.c, sa.literal(STARTING_BANKROLL, sa.BigInteger)
    entry: dict[str, sa.ColumnElement[int] | sa.ColumnElement[str]] = {
        "user_id": wallet.user_id,
        "economy": wallet.economy,
        "number": wallet.entries + 1,
        "kind": sa.literal(EntryKind.SEASON.value),
        "note": sa.literal(""),
        "amount": fresh - wallet.bankroll,
        "bankroll": fresh,
        "in_play": sa.literal(0),
        "at": sa.literal(tx.now, sa.BigInteger),
    }
    tx.execute(
        ledger.insert().from_select(list(entry), sa.select(*entry.values()).where(_IS_SHARED))
    )
    tx.execute(standings.update().filter_by(board=BANKROLL.name).values(value=fresh))
    peak = sa.case((wallet.peak < fresh, fresh), else_=wallet.peak)
    reset = (
        wallets.update()
        .where(_IS_SHARED)
        .values(bankroll=fresh, peak=peak, entries=wallet.entries + 1)
    )
    return tx.execute(reset).rowcount
