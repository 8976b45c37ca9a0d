"""The leaders of the seasons that have ended."""

from dataclasses import dataclass
from itertools import count

import sqlalchemy as sa

from core.economy.economies import economy_in
from core.economy.schema import season_ends, season_leaders
from core.rankings.ranking import ROWS_PER_PAGE, Standing, is_not_banned
from core.runtime.use_cases import read
from core.storage.rows import GLOBAL, UNLISTED
from core.storage.schema import members
from core.storage.transactions import Reader

# A timer, whose subject is the server. It is set when a season of the server's own economy has
# ended with leaders, and whoever announces them cancels it.
ANNOUNCE = "season.announce"
HONOURS = 3

_leader = season_leaders.c


@dataclass(frozen=True, slots=True)
class PastSeason:
    number: int  # unique in its economy, with gaps where nobody played
    ended_at: int
    leaders: list[Standing]
    has_older: bool


def past_season(tx: Reader, economy: int, scope: int, back: int = 0) -> PastSeason | None:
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
    rows = [Standing(*row) for row in tx.query(leaders.limit(ROWS_PER_PAGE))]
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
    """A past season of the economy that a server plays in, or without one, of the shared one."""
    return past_season(tx, economy_in(tx, guild_id).id, guild_id or GLOBAL, back)
