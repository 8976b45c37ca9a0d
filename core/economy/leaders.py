"""Finding a season's leaders, a few wallets at a time."""

import sqlalchemy as sa

from core.economy.schema import SeasonEnd, season_leaders
from core.rankings.ranking import ACTIVE_DAYS, ROWS_PER_PAGE
from core.servers.schema import bans
from core.storage.rows import GLOBAL, SHARED, column_names
from core.storage.schema import members, wallets
from core.storage.transactions import Reader, Writer

_wallet, _member = wallets.c, members.c
_leader = season_leaders.c


def enter_results(tx: Writer, end: SeasonEnd, user_ids: list[int]) -> None:
    """Keep the best ten of each scope, out of the leaders so far and these players."""
    as_good = sa.select(sa.func.count()).where(
        *_of_season(end), _leader.scope == _member.scope, _leader.value >= _wallet.season_result
    )
    is_banned = sa.exists().where(
        bans.c.user_id == _member.user_id, bans.c.guild_id == _member.scope
    )
    results = (
        sa.select(_wallet.economy, _member.scope, _wallet.season, _wallet.user_id)
        .add_columns(_wallet.season_result, sa.literal(end.at, sa.BigInteger))
        .join_from(wallets, members, _member.user_id == _wallet.user_id)
        .where(_wallet.user_id.in_(user_ids), _wallet.economy == end.economy)
        .where(_wallet.season == end.season, _wallet.season_result.is_not(None))
        .where((_wallet.economy == SHARED) | (_wallet.economy == _member.scope))
        .where((_member.scope <= GLOBAL) | (_member.seen_day >= tx.today - ACTIVE_DAYS))
        .where(~is_banned, as_good.scalar_subquery() < ROWS_PER_PAGE)
    )
    tx.execute(season_leaders.insert().from_select(column_names(season_leaders), results))
    entered = sa.select(_leader.economy, _leader.season, _leader.scope)
    rows = tx.query(entered.where(_leader.user_id.in_(user_ids)))
    this = end.economy, end.season
    if scopes := {row.scope for row in rows if (row.economy, row.season) == this}:
        _drop_overtaken(tx, end, scopes)


def has_leaders(tx: Reader, end: SeasonEnd) -> bool:
    return bool(tx.query(sa.select(sa.exists().where(*_of_season(end)))).scalar())


def _drop_overtaken(tx: Writer, end: SeasonEnd, scopes: set[int]) -> None:
    here = *_of_season(end), _leader.scope.in_(scopes)
    place = sa.func.row_number().over(
        partition_by=_leader.scope, order_by=(_leader.value.desc(), _leader.user_id)
    )
    placed = sa.select(_leader.scope, _leader.user_id, place.label("place")).where(*here).subquery()
    beyond = sa.select(placed.c.scope, placed.c.user_id).where(placed.c.place > ROWS_PER_PAGE)
    is_beyond = sa.tuple_(_leader.scope, _leader.user_id).in_(beyond)
    tx.execute(season_leaders.delete().where(*here, is_beyond))


def _of_season(end: SeasonEnd) -> tuple[sa.ColumnElement[bool], ...]:
    return _leader.economy == end.economy, _leader.season == end.season
