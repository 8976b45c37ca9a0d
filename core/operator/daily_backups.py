"""A backup a day of a SQLite database, in a folder beside it."""

import asyncio
import logging
import shutil
import sqlite3
import time
from pathlib import Path

from core.days import DAY, date_of
from core.runtime.app import App
from core.storage.engine import sqlite_file
from core.storage.snapshots import DRAFT_PREFIX, new_file, snapshot

log = logging.getLogger(__name__)

JOB = "backups"
TIME_OF_DAY = 4 * 3600  # UTC, clear of the seasons and daily deals that end around midnight
RETRY_AFTER = 3600


async def keep_backups(app: App, kept: int) -> float | None:
    """Make today's backup if it is missing, and return when the next is due."""
    source, now = sqlite_file(app.database.url), app.database.clock()
    if not source or not kept:
        return None
    day = int(now - TIME_OF_DAY) // DAY
    folder = source.with_name(f"{source.name}.backups")
    file = folder / f"{date_of(day)}.db"
    try:
        await asyncio.to_thread(_back_up, source, file, kept)
    except (OSError, sqlite3.Error) as error:
        log.warning("The daily backup to %s failed, and will be tried again: %s", file, error)
        return now + RETRY_AFTER
    return (day + 1) * DAY + TIME_OF_DAY


def _back_up(source: Path, file: Path, kept: int) -> None:
    folder = file.parent
    folder.mkdir(mode=0o700, exist_ok=True)
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):  # left by a process that was killed
        if draft.stat().st_mtime < time.time() - RETRY_AFTER:
            shutil.rmtree(draft)
    if not file.exists():
        with new_file(file) as draft:
            snapshot(source, draft)
        log.info("Backed the database up to %s", file)
    older = sorted((each for each in folder.glob("????-??-??.db") if each != file), reverse=True)
    for old in older[kept - 1 :]:
        old.unlink()
