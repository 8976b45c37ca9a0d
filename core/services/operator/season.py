"""Starting afresh: every wager is settled, the leaders are recorded, and all return to $20.00."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.errors import Refusal
from core.money import STARTING_BANKROLL
from core.runtime.app import writes
from core.services.leaderboards import ROWS_PER_PAGE, Ranking, Standing
from core.services.lifecycle import settle_round
from core.services.operator.progress import Progress, silent
from core.services.replay import FORCED, add_round_move, replay_round
from core.services.table_rounds import SharedRound
from core.storage.boards import ACTIVE_DAYS, GLOBAL, LAST_SEASON, Board
from core.storage.rows import EntryKind, Kind, State
from core.storage.schema import games, ledger, players, seats, standings, tables
from core.storage.tx import Tx

ROUNDS_AT_A_TIME = 500
LOCK_TRIES = 120
LOCK_NOT_AVAILABLE = "55P03"


@dataclass(frozen=True, slots=True)
class Season:
    players: int
    tables: int  # closed or settled
    rounds: int  # solo ones, settled
    leaders: list[Standing]  # on the global board


@writes
def end_season(tx: Tx, progress: Progress = silent) -> Season:
    """All in one transaction, during which other writers wait."""
    if tx.connection.dialect.name == "postgresql":
        _shut_out_writers(tx)
    closed = _end_tables(tx, progress)
    settled = _end_rounds(tx, progress)
    if tx.query(sa.select(sa.exists().where(players.c.in_play != 0))).scalar():
        raise Refusal("Some money in play belongs to no open round. Run: twentyone audit")
    progress("Recording the leaders", 0, None)
    _record_leaders(tx)
    progress("Resetting bankrolls", 0, None)
    reset = _reset_bankrolls(tx)
    return Season(reset, closed, settled, Ranking(tx, LAST_SEASON, GLOBAL).rows(0, ROWS_PER_PAGE))


def _shut_out_writers(tx: Tx) -> None:
    """Every move starts by locking a row of one of these two tables, but in either order.

    So give way and try again, sooner than PostgreSQL would pick a deadlock's victim.
    """
    tx.execute(sa.text("SET LOCAL lock_timeout = '250ms'"))
    for tries_left in reversed(range(LOCK_TRIES)):
        try:
            with tx.connection.begin_nested():
                tx.execute(sa.text(f"LOCK TABLE {tables}, {players} IN EXCLUSIVE MODE"))
            break
        except sa.exc.DBAPIError as error:
            if not tries_left or getattr(error.orig, "sqlstate", "") != LOCK_NOT_AVAILABLE:
                raise
    tx.execute(sa.text("SET LOCAL lock_timeout TO DEFAULT"))


def _part_of(tx: Tx) -> Tx:
    """The same transaction with nothing loaded, as a Tx keeps every account that it has seen."""
    return Tx(tx.connection, tx.now, tx.rules, writes=True)


def _end_tables(tx: Tx, progress: Progress) -> int:
    is_open = games.c.deadline.is_not(None), games.c.kind == Kind.TABLE
    ids = tx.query(sa.select(games.c.id).where(*is_open)).scalars().all()
    for done, game_id in enumerate(ids, start=1):
        shared = SharedRound.load(_part_of(tx), game_id, lock=True)
        if shared.game.state is State.LOBBY:
            while shared.game.seats:
                shared.unseat(0)
            shared.deal()  # With nobody seated, this closes it.
        else:
            shared.force_holds()
        shared.tx.flush()
        progress("Ending tables", done, len(ids))
    return len(ids)


def _end_rounds(tx: Tx, progress: Progress) -> int:
    playing = sa.select(seats.c.user_id).where(seats.c.open_as == Kind.TWENTYONE)
    user_ids = tx.query(playing).scalars().all()
    for start in range(0, len(user_ids), ROUNDS_AT_A_TIME):
        part, batch = _part_of(tx), user_ids[start : start + ROUNDS_AT_A_TIME]
        part.load_open_games(batch)
        for user_id in batch:
            game = part.open_games(user_id)[Kind.TWENTYONE]
            add_round_move(game, 0, FORCED)
            settle_round(part, game, replay_round(game))
        part.flush()
        progress("Settling rounds", start + len(batch), len(user_ids))
    return len(user_ids)


def _record_leaders(tx: Tx) -> None:
    """The first page of each scope's bankroll board."""
    row = standings.c
    place = sa.func.row_number().over(
        partition_by=row.scope, order_by=(row.value.desc(), row.user_id)
    )
    is_shown = (row.scope <= GLOBAL) | (row.seen_day >= tx.today - ACTIVE_DAYS)
    ranked = (
        sa.select(standings, place.label("place")).where(row.board == Board.BANKROLL, is_shown)
    ).subquery()
    leaders = sa.select(
        ranked.c.user_id, ranked.c.scope, sa.literal(LAST_SEASON), ranked.c.value, ranked.c.seen_day
    ).where(ranked.c.place <= ROWS_PER_PAGE)
    tx.execute(standings.delete().filter_by(board=LAST_SEASON))
    columns = ["user_id", "scope", "board", "value", "seen_day"]
    tx.execute(standings.insert().from_select(columns, leaders))


def _reset_bankrolls(tx: Tx) -> int:
    player, fresh = players.c, sa.literal(STARTING_BANKROLL, sa.BigInteger)
    entry: dict[str, sa.ColumnElement[int] | sa.ColumnElement[str]] = {
        "user_id": player.user_id,
        "number": player.entries + 1,
        "kind": sa.literal(EntryKind.SEASON.value),
        "note": sa.literal(""),
        "amount": fresh - player.bankroll,
        "bankroll": fresh,
        "in_play": sa.literal(0),
        "at": sa.literal(tx.now, sa.BigInteger),
    }
    tx.execute(ledger.insert().from_select(list(entry), sa.select(*entry.values())))
    tx.execute(standings.update().filter_by(board=Board.BANKROLL).values(value=fresh))
    peak = sa.case((player.peak < fresh, fresh), else_=player.peak)
    reset = players.update().values(bankroll=fresh, peak=peak, entries=player.entries + 1)
    return tx.execute(reset).rowcount
