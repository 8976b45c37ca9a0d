"""A page of a leaderboard."""

from dataclasses import dataclass

from core.rankings.definition import all_leaderboards
from core.rankings.ranking import ROWS_PER_PAGE, Standing
from core.rankings.refusals import LeaderboardGone
from core.runtime.app import Caller
from core.runtime.use_cases import long_read
from core.storage.rows import GLOBAL
from core.storage.transactions import Reader


@dataclass(frozen=True, slots=True)
class LeaderboardPage:
    name: str
    is_global: bool
    day: int
    is_past: bool  # the period of `day`
    page: int  # from 0
    has_next: bool
    rows: list[Standing]
    own: Standing | None
    is_hidden: bool  # the caller, from this leaderboard
    honours: list[Standing]


@long_read
def leaderboard(
    tx: Reader, caller: Caller, name: str, is_global: bool, page: int = 0, day: int | None = None
) -> LeaderboardPage:
    definition = all_leaderboards(tx)[name]
    scope = GLOBAL if is_global else caller.guild_id or GLOBAL
    day = tx.today if day is None else min(day, tx.today)
    if definition.key(day) not in definition.live_keys(tx.today):
        raise LeaderboardGone
    is_past = definition.key(day) != definition.key(tx.today)
    ranking = definition.ranking(tx, scope, day)
    rows = ranking.rows(page * ROWS_PER_PAGE, ROWS_PER_PAGE + 1)
    if page and not rows:  # It has shrunk since the button was drawn.
        page, rows = 0, ranking.rows(0, ROWS_PER_PAGE + 1)

    account = tx.account(caller.id)
    return LeaderboardPage(
        name=name,
        is_global=scope == GLOBAL,
        day=day,
        is_past=is_past,
        page=page,
        has_next=len(rows) > ROWS_PER_PAGE,
        rows=rows[:ROWS_PER_PAGE],
        own=ranking.standing(caller.id),
        is_hidden=scope == GLOBAL and bool(account and account.hidden),
        honours=definition.honours(tx, scope) if definition.honours and not is_past else [],
    )
