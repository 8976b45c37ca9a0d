"""A day is a count of UTC days since 1970, and a time is Unix seconds."""

from datetime import UTC, date, datetime, timedelta

DAY = 86_400


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(days=day)


def iso_time(seconds: int | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat()
