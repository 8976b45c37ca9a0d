"""Reminders in an export, a deletion, a restore and the audit."""

import sqlalchemy as sa

from core.days import date_of, iso_time
from core.reminders.schema import DUE, IGNORED_LIMIT, Status, find, subscriptions
from core.runtime.app import Progress
from core.runtime.findings import Report, stream
from core.runtime.timers import cancel_timer, is_set
from core.storage.rows import Json
from core.storage.schema import timers
from core.storage.transactions import Reader, Writer


def export(tx: Reader, user_id: int) -> Json:
    if not (own := find(tx, user_id)):
        return {"reminders": None}
    fields = {
        "state": own.state,
        "locale": own.locale,
        "hour_utc": own.hour,
        "last_day": str(date_of(own.last_day)),
        "last_duel_game": str(own.last_duel_game) if own.last_duel_game else None,
        "unanswered": own.unanswered,
        "sent_at": iso_time(own.sent_at),
        "told_at": iso_time(own.told_at),
    }
    return {"reminders": fields}


def forget(tx: Writer, user_id: int) -> bool:
    cancel_timer(tx, DUE, user_id)  # A foreign key deletes the row.
    return False


def stop_reminders(connection: sa.Connection) -> None:
    """A backup does not know who has stopped theirs since, or been sent today's."""
    stop = subscriptions.update().values(state=Status.RESTORED, told_at=None)
    connection.execute(stop.filter_by(state=Status.ON))
    connection.execute(timers.delete().filter_by(name=DUE))


def check(tx: Reader, report: Report, progress: Progress) -> None:
    has_timer = is_set(DUE, subscriptions.c.user_id).label("has_timer")
    with stream(tx, sa.select(subscriptions, has_timer)) as rows:
        for row in rows:
            with report.about(f"Player {row.user_id}'s reminders") as findings:
                if Status(row.state) is Status.ON:
                    findings.require(row.has_timer, "they are on, but have no timer")
                findings.require(0 <= row.hour < 24, f"there is no hour {row.hour}")
                is_in_range = 0 <= row.unanswered <= IGNORED_LIMIT
                findings.require(is_in_range, f"{row.unanswered} are counted as unanswered")
    is_on = subscriptions.c.user_id == timers.c.subject, subscriptions.c.state == Status.ON
    unasked = timers.select().where(timers.c.name == DUE, ~sa.exists().where(*is_on))
    with stream(tx, unasked) as strays:
        for timer in strays:
            report.add(f"The timer {DUE} is set for {timer.subject}, whose reminders are off.")
