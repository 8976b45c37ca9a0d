"""The leaders of each season: recording them a few wallets at a time, and looking them up."""

from dataclasses import dataclass
from itertools import count

import sqlalchemy as sa

from core.days import iso_time
from core.economy.schema import SeasonEnd, season_ends, season_leaders
from core.rankings.standings import ACTIVE_DAYS, ROWS_PER_PAGE, Standing, is_not_banned
from core.runtime.app import read
from core.servers.schema import bans
from core.servers.settings import economy_in
from core.storage.rows import GLOBAL, SHARED, UNLISTED, Json, column_names
from core.storage.schema import members, wallets
from core.storage.transactions import Reader, Writer

# A timer, whose subject is the server. It is set when a season of the server's own economy has
# ended with leaders, and whoever announces them cancels it.
ANNOUNCE = "season.announce"

HONOURS = 3  # past leaders shown with a leaderboard

_leader = season_leaders.c
_wallet, _member = wallets.c, members.c


@dataclass(frozen=True, slots=True)
class PastSeason:
    number: int  # unique in its economy, with gaps where nobody played
    ended_at: int
    leaders: list[Standing]
    has_older: bool


def past_season(
    tx: Reader, economy: int, scope: int, back: int = 0, limit: int | None = ROWS_PER_PAGE
) -> PastSeason | None:
    """The last season that this scope has leaders of, or the one `back` before it."""
    scopes = (GLOBAL, UNLISTED) if scope == GLOBAL else (scope,)
    here = _leader.economy == economy, _leader.scope.in_(scopes)
    ends = season_ends.c
    unfinished = sa.select(ends.season).where(ends.economy == economy, ends.reached.is_not(None))
    seasons = (
        sa.select(_leader.season, sa.func.max(_leader.ended_at))
        .where(*here, _leader.season.not_in(unfinished))
        .group_by(_leader.season)
        .order_by(_leader.season.desc())
    )
    found = tx.query(seasons.offset(back).limit(2)).all()
    if not found:
        return None
    number, ended_at = found[0]
    # Those who hide are members of UNLISTED, so the join leaves them out.
    is_listed = (members.c.user_id == _leader.user_id) & (members.c.scope == scope)
    rank = sa.func.rank().over(order_by=_leader.value.desc())
    leaders = (
        sa.select(rank, _leader.user_id, members.c.name, _leader.value)
        .join_from(season_leaders, members, is_listed)
        .where(*here, _leader.season == number, is_not_banned(_leader.user_id, scope))
        .order_by(_leader.value.desc(), _leader.user_id)
    )
    rows = [Standing(*row) for row in tx.query(leaders.limit(limit))]
    return PastSeason(number, ended_at, rows, has_older=len(found) > 1)


def last_season(tx: Reader, scope: int) -> list[Standing]:
    """The top of the last season, in the economy that this scope plays in."""
    economy = economy_in(tx, scope).id
    for back in count():
        season = past_season(tx, economy, scope, back)
        if not season or season.leaders:  # All of them may have been hidden or banned since.
            break
    return season.leaders[:HONOURS] if season else []


@read
def look_up_season(tx: Reader, guild_id: int | None, back: int) -> PastSeason | None:
    """A past season of the server's economy, or of the shared one if there is no server."""
    return past_season(tx, economy_in(tx, guild_id).id, guild_id or GLOBAL, back)


def enter_results(tx: Writer, end: SeasonEnd, user_ids: list[int]) -> None:
    """Keep the best ten of each scope, with ties, out of the leaders so far and these players."""
    better = sa.select(sa.func.count()).where(
        *_of_season(end), _leader.scope == _member.scope, _leader.value > _wallet.season_result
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
        .where(~is_banned, better.scalar_subquery() < ROWS_PER_PAGE)
    )
    tx.execute(season_leaders.insert().from_select(column_names(season_leaders), results))
    entered = sa.select(_leader.economy, _leader.season, _leader.scope)
    rows = tx.query(entered.where(_leader.user_id.in_(user_ids)))
    this = end.economy, end.season
    if scopes := {row.scope for row in rows if (row.economy, row.season) == this}:
        _drop_overtaken(tx, end, scopes)


def has_leaders(tx: Reader, end: SeasonEnd) -> bool:
    return bool(tx.query(sa.select(sa.exists().where(*_of_season(end)))).scalar())


def export(tx: Reader, user_id: int) -> Json:
    query = season_leaders.select().filter_by(user_id=user_id)
    placings = [
        {
            "server": str(row.scope) if row.scope > 0 else None,
            "own_economy": row.economy == row.scope > 0,
            "ended_at": iso_time(row.ended_at),
            "value": row.value,
        }
        for row in tx.query(query.order_by(*season_leaders.primary_key))
    ]
    return {"seasons": placings}


def last_placings(tx: Reader, user_id: int) -> list[tuple[int, str, int]]:
    """Scope, name and value in the last shared season, which export format 1 lists as a board."""
    theirs = season_leaders.select().filter_by(user_id=user_id, economy=SHARED)
    return [
        (row.scope, "season", row.value)
        for row in tx.query(theirs).all()
        if (last := past_season(tx, SHARED, max(row.scope, GLOBAL))) and last.number == row.season
    ]


def _drop_overtaken(tx: Writer, end: SeasonEnd, scopes: set[int]) -> None:
    here = *_of_season(end), _leader.scope.in_(scopes)
    place = sa.func.rank().over(partition_by=_leader.scope, order_by=_leader.value.desc())
    placed = sa.select(_leader.scope, _leader.user_id, place.label("place")).where(*here).subquery()
    beyond = sa.select(placed.c.scope, placed.c.user_id).where(placed.c.place > ROWS_PER_PAGE)
    is_beyond = sa.tuple_(_leader.scope, _leader.user_id).in_(beyond)
    tx.execute(season_leaders.delete().where(*here, is_beyond))


def _of_season(end: SeasonEnd) -> tuple[sa.ColumnElement[bool], ...]:
    return _leader.economy == end.economy, _leader.season == end.season
