"""Auditing the standings against the leaderboards' definitions."""

import sqlalchemy as sa

from core.rankings.leaderboards import Leaderboard, all_leaderboards
from core.rankings.rebuilding import is_built
from core.rankings.standings import is_shown
from core.runtime.app import Progress
from core.runtime.findings import Findings, Report, stream
from core.storage.rows import Query
from core.storage.schema import standings, vacated_places
from core.storage.transactions import Reader


def check(tx: Reader, report: Report, progress: Progress) -> None:
    progress("Checking leaderboards", 0, None)
    # Standings are copies, so skip players whose own figures have already been reported.
    reported = set(report.subjects)
    for leaderboard in all_leaderboards(tx).values():
        if not is_built(tx, leaderboard):  # The next start builds it.
            continue
        for query in _differences(leaderboard, tx.today):
            with stream(tx, query) as rows:
                for user_id, scope, key, value, should_be in rows:
                    findings = Findings(report, f"Player {user_id}")
                    if findings.subject in reported:
                        continue
                    name = f"their {key} standing in scope {scope}"
                    if value is None:
                        findings.add(f"{name} is missing")
                    elif value == should_be:
                        findings.add(f"{name} has the wrong day")
                    else:
                        findings.compare(name, value, should_be)
    _check_vacated(tx, report)


def _check_vacated(tx: Reader, report: Report) -> None:
    is_same = sa.and_(*(key == vacated_places.c[key.name] for key in standings.primary_key))
    held_twice = vacated_places.select().join(standings, is_same).where(is_shown(tx.today))
    with stream(tx, held_twice) as rows:
        for row in rows:
            findings = Findings(report, f"Player {row.user_id}")
            findings.add(f"their {row.board} place in scope {row.scope} is both held and vacated")


def _differences(leaderboard: Leaderboard, today: int) -> tuple[Query, Query]:
    """The standings that are missing or wrong, and those that should not be there."""
    due = leaderboard.standings.params(leaderboard.live_periods(today)).subquery()
    stored = standings.c
    due_key = due.c.user_id, due.c.scope, due.c.board
    stored_key = stored.user_id, stored.scope, stored.board
    is_same = sa.and_(*(one == other for one, other in zip(due_key, stored_key, strict=True)))
    has_old_day = (stored.scope > 0) & (stored.seen_day != due.c.seen_day)
    wrong = (
        sa.select(*due_key, stored.value, due.c.value)
        .outerjoin_from(due, standings, is_same)
        .where(stored.value.is_distinct_from(due.c.value) | has_old_day)
    )
    live = sa.select(*stored_key).where(stored.board.in_(leaderboard.live_keys(today)))
    extra = live.except_(sa.select(*due_key)).subquery()
    is_extra = sa.and_(*(one == other for one, other in zip(extra.c, stored_key, strict=True)))
    return wrong, sa.select(*stored_key, stored.value, sa.null()).where(is_extra)
