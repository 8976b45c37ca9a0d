"""One bot to a SQLite file. Discord sends two copies the same commands, and both would obey."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import sqlalchemy as sa
from filelock import FileLock, Timeout

from core.errors import SetupError
from core.storage.damage import refuse_stray_log
from core.storage.engine import describe, sqlite_file
from core.storage.migrate import explaining_failure


@contextmanager
def sole_use(url: sa.URL) -> Iterator[None]:
    """Enter this before opening the database. The system frees the lock however a process ends.

    PostgreSQL is not locked, as several processes may share it.
    """
    with ExitStack() as held:
        if file := sqlite_file(url):
            with explaining_failure(url):
                file = file.resolve()
                file.parent.mkdir(0o700, parents=True, exist_ok=True)
                try:
                    held.enter_context(FileLock(f"{file}.lock", blocking=False))
                except Timeout:
                    raise SetupError(
                        f"Another copy of the bot, or a restore, is using {describe(url)}. Stop it "
                        "first. Several processes need PostgreSQL, and SHARD_IDS of their own."
                    ) from None
            refuse_stray_log(url)
        yield
