"""The daily backups of a SQLite database. They share its disk, on which play comes first."""

import asyncio
import logging
import sqlite3
from dataclasses import dataclass
from pathlib import Path

from core.days import DAY, date_of
from core.runtime.app import App
from core.storage.engine import sqlite_file
from core.storage.snapshots import copy_size, new_file, remove_dead_drafts, room_for_play, snapshot
from core.storage.space import DiskFull, free_space, is_full, needing_space

log = logging.getLogger(__name__)

JOB = "backups"
TIME_OF_DAY = 4 * 3600  # UTC, clear of the seasons and daily deals that end around midnight
RETRY_AFTER = 3600


@dataclass
class DailyBackups:
    app: App
    kept: int
    problem: str | None = None  # why today's is missing, in words that anyone may see

    async def keep(self) -> float | None:
        """Make today's backup if it is missing, and return when the next is due."""
        source, now = sqlite_file(self.app.database.url), self.app.database.clock()
        if not source:
            return None
        folder = source.with_name(f"{source.name}.backups")
        for each in (source.parent, folder):
            await asyncio.to_thread(remove_dead_drafts, each)
        if not self.kept:
            return None
        day = int(now - TIME_OF_DAY) // DAY
        file = folder / f"{date_of(day)}.db"
        try:
            await asyncio.to_thread(_back_up_and_prune, source, file, self.kept)
        except (DiskFull, OSError, sqlite3.Error) as error:
            log.warning("The daily backup to %s failed, and will be tried again: %s", file, error)
            self.problem = "skipped, as the disk is full" if is_full(error) else "see the log"
            return now + RETRY_AFTER
        self.problem = None
        return (day + 1) * DAY + TIME_OF_DAY


def _back_up_and_prune(source: Path, file: Path, kept: int) -> None:
    folder, size = file.parent, copy_size(source)
    folder.mkdir(mode=0o700, exist_ok=True)
    spare = room_for_play(size)
    _make_room(folder, spare)
    if not file.exists():
        _make_room(folder, size + spare)
        with needing_space(folder, size + spare), new_file(file) as draft:
            snapshot(source, draft, spare=spare)
        log.info("Backed the database up to %s", file)
    others = [each for each in _newest_first(folder) if each != file]
    for old in others[kept - 1 :]:
        old.unlink()


def _make_room(folder: Path, wanted: int) -> None:
    """Remove the oldest backups, if that will free enough. The newest always stays."""
    older = _newest_first(folder)[1:]
    if free_space(folder) + sum(each.stat().st_size for each in older) < wanted:
        return
    while older and free_space(folder) < wanted:
        oldest = older.pop()
        oldest.unlink()
        log.warning("Removed the backup %s early, as the disk is nearly full.", oldest)


def _newest_first(folder: Path) -> list[Path]:
    return sorted(folder.glob("????-??-??.db"), reverse=True)
