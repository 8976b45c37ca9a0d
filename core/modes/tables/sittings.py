"""A sitting: the rounds played in one message, with no long break and no change of season."""

from dataclasses import dataclass

import sqlalchemy as sa

from core.economy.wallets import season_end
from core.modes.tables.schema import TableRound, table_rounds
from core.servers.gate import rounds_left
from core.servers.schema import bans
from core.storage.rows import Wallet, row_from
from core.storage.schema import games, players, seats, wallets
from core.storage.transactions import Reader

# Seconds. Midnight UTC is mid-evening in the Americas, so the date cannot end a sitting.
LONGEST_BREAK = 12 * 3600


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


def goes_on(tx: Reader, table: TableRound) -> bool:
    """Whether a round played now would belong to the same sitting as this one."""
    if table.cut_short or table.season != season_end(tx, table.economy).season:
        return False
    last = sa.select(games.c.ended_at).filter_by(id=sitting_of(tx, table).last_round)
    ended_at: int | None = tx.query(last).scalar()
    return ended_at is None or tx.now - ended_at <= LONGEST_BREAK


def last_players(tx: Reader, table: TableRound) -> set[int]:
    """Who sat in the round before this one, unless this one begins a sitting."""
    if table.sitting == table.game_id:
        return set()
    before = sa.select(seats.c.user_id).filter_by(game_id=table.previous_id)
    return set(filter(None, tx.query(before).scalars()))


def could_any_sit(tx: Reader, table: TableRound, user_ids: set[int], open_as: str) -> bool:
    """Whether one of them could take a seat now. A query, since loading a player locks them."""
    who = wallets.c.user_id
    able = (
        sa.select(wallets)
        .join(players)
        .where(who.in_(user_ids), wallets.c.economy == table.economy, wallets.c.bankroll > 0)
        .where(~players.c.leaving, ~players.c.erasing)
        .where(~sa.exists().where(bans.c.user_id == who, bans.c.guild_id == table.guild_id))
        .where(~sa.exists().where(seats.c.user_id == who, seats.c.open_as == open_as))
    )
    return any(rounds_left(tx, row_from(Wallet, row)) != 0 for row in tx.query(able).all())


def _in_sitting(table: TableRound) -> sa.ColumnElement[bool]:
    return seats.c.game_id.in_(sa.select(table_rounds.c.game_id).filter_by(sitting=table.sitting))
