"""Auditing servers: their settings, their season timers and their recorded adjustments."""

import sqlalchemy as sa

from core.admin.seasons import RESET
from core.admin.server_seasons import END
from core.economy.schema import former_leaders, season_ends
from core.runtime.app import Progress
from core.runtime.findings import Report, stream
from core.runtime.timers import is_set
from core.servers.schema import SeasonLength, admin_actions, bans, servers
from core.storage.rows import SHARED, EntryKind, Query
from core.storage.schema import ledger, wallets
from core.storage.transactions import Reader

_server, _action, _end = servers.c, admin_actions.c, season_ends.c


def _without_settings(column: sa.Column[int]) -> Query:
    return sa.select(column).where(column != SHARED, column.not_in(sa.select(_server.guild_id)))


_is_timed = _server.is_own & (_server.season != SeasonLength.OFF.value)
_is_in_ledger = sa.exists().where(
    ledger.c.user_id == _action.member_id,
    ledger.c.economy == _action.guild_id,
    ledger.c.number == _action.entry,
    ledger.c.kind == EntryKind.ADJUST.value,
)

# Each query selects the servers that have the problem.
_PROBLEMS: dict[str, Query] = {
    "it has wallets, but no settings": _without_settings(wallets.c.economy),
    "it has bans, but no settings": _without_settings(bans.c.guild_id),
    "its seasons and their timer disagree": sa.select(_server.guild_id).where(
        _is_timed != is_set(END, _server.guild_id)
    ),
    "the end of its season is unfinished, and has no timer": sa.select(_end.economy).where(
        _end.reached.is_not(None), ~is_set(RESET, _end.economy)
    ),
    "it has a former leader of a season that has not ended": sa.select(_end.economy).where(
        former_leaders.c.economy == _end.economy, former_leaders.c.season > _end.season
    ),
    "a recorded adjustment is not in the ledger": sa.select(_action.guild_id).where(
        _action.entry.is_not(None), ~_is_in_ledger
    ),
}


def check(tx: Reader, report: Report, progress: Progress) -> None:
    progress("Checking servers", 0, None)
    for problem, query in _PROBLEMS.items():
        with stream(tx, query.distinct()) as rows:
            for (guild_id,) in rows:
                subject = "The shared economy" if guild_id == SHARED else f"Server {guild_id}"
                report.add(f"{subject}: {problem}.")
