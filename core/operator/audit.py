"""Checking that everything stored follows from the secrets, the moves and the ledger.

Each feature checks its own part, without calling the code that keeps its counters, so that a bug
there is not repeated in the audit. Milestones are the exception: their rules are replayed.
"""

import sqlalchemy as sa

from core.errors import Damaged
from core.play.features import all_features
from core.privacy.deletion import PURGE
from core.rankings.audit import check as check_standings
from core.runtime.app import App, Progress, silent
from core.runtime.findings import Report, count_rows, stream
from core.storage.engine import cause_of, is_outage
from core.storage.schema import all_tables, players, timers
from core.storage.transactions import Reader
from core.text import echo


async def audit(app: App, progress: Progress = silent) -> Report:
    """Check one snapshot of the whole database, in bounded memory. The bot may be running."""
    report = Report()
    features = [check for feature in all_features(app) for check in feature.audits]
    # The standings come last, as they are copies of what the others check.
    steps = [_check_storage, _check_timers, _check_deletions, *features, check_standings]

    def check(tx: Reader) -> None:
        for step in steps:
            step(tx, report, progress)

    try:
        await app.database.read(check)
    except Damaged as error:
        report.add(f"The audit stopped at damage. {error}")
    except sa.exc.DBAPIError as error:
        if is_outage(error):
            raise
        report.add(f"The audit stopped at damage: {echo(str(cause_of(error)), 200)}.")
    return report


def _check_storage(tx: Reader, report: Report, progress: Progress) -> None:
    progress("Checking storage", 0, None)
    if tx.dialect == "sqlite":
        for (damage,) in tx.query(sa.text("PRAGMA integrity_check")).all():
            if damage != "ok":
                report.add(f"The file is damaged: {echo(damage, 200)}.")
    # The sqlite3 shell ignores foreign keys unless it is told otherwise.
    for table in all_tables():
        for link in table.foreign_key_constraints:
            is_known = sa.exists().where(*(key.column == key.parent for key in link.elements))
            column = link.elements[0].parent
            if lost := count_rows(tx, table, column.is_not(None), ~is_known):
                report.add(f"{column} is missing from {link.referred_table} in {lost} row(s).")


def _check_timers(tx: Reader, report: Report, progress: Progress) -> None:
    with stream(tx, timers.select().where(timers.c.failures > 0)) as failed:
        for timer in failed:
            report.add(f"The timer {timer.name} for {timer.subject} keeps failing. See the log.")


def _check_deletions(tx: Reader, report: Report, progress: Progress) -> None:
    """A partly deleted player's rows no longer add up, so only check that the deletion goes on."""
    report.erasing = set(tx.query(sa.select(players.c.user_id).where(players.c.erasing)).scalars())
    timed = tx.query(sa.select(timers.c.subject).filter_by(name=PURGE)).scalars()
    for user_id in report.erasing.difference(timed):
        report.add(f"The deletion of {user_id} has stopped. Run: twentyone forget {user_id}")
