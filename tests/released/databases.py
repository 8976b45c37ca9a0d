"""Loading the databases that a release wrote. Each release has a folder, named for its schema."""

import sqlite3
from contextlib import closing
from pathlib import Path

RELEASES = Path(__file__).parent


def load_sqlite(script, file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script.read_text("utf-8"))
    return file


async def load_postgres(script, url):
    import asyncpg

    connection = await asyncpg.connect(url)
    await connection.execute(script.read_text("utf-8"))
    await connection.close()
