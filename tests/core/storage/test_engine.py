"""What an engine allows, and which of its errors mean an outage."""

import asyncio
import threading

import pytest
import sqlalchemy as sa

from core.storage.engine import create_engine, is_outage, parse_url, run_once
from tests.loopback.process import until
from tests.support import left_open


async def error_of(statement, url, **options):
    engine = create_engine(url, **options)
    with pytest.raises(sa.exc.DBAPIError) as caught:
        async with engine.connect() as connection:
            await connection.exec_driver_sql(statement)
    await engine.dispose()
    return caught.value


async def notes(url):
    query = sa.text("SELECT id FROM notes")
    return await run_once(url, lambda connection: connection.scalars(query).all(), writes=False)


@pytest.fixture
async def url(database_url):
    def fill(connection):
        connection.exec_driver_sql("CREATE TABLE notes (id INTEGER)")
        connection.exec_driver_sql("INSERT INTO notes VALUES (1)")

    await run_once(parse_url(database_url), fill, writes=True)
    return parse_url(database_url)


@pytest.mark.parametrize("statement", ["DELETE FROM notes", "DROP TABLE notes"])
async def test_a_reader_cannot_write(url, statement):
    assert "read" in str(await error_of(statement, url, writes=False))
    assert await notes(url) == [1]


@pytest.mark.parametrize("statement", ["SELECT no FROM notes", "SELECT 1 FROM no", "SELEC 1"])
async def test_a_mistake_in_sql_is_no_outage(url, statement):
    assert not is_outage(await error_of(statement, url, writes=True))


async def test_a_lock_that_is_never_let_go_is_an_outage(url):
    engine = create_engine(url, writes=True)
    async with left_open(engine, "UPDATE notes SET id = 2"):
        assert is_outage(await error_of("UPDATE notes SET id = 3", url, writes=True, timeout=0.1))
    await engine.dispose()


async def test_cancelled_work_stops_and_is_undone(url):
    """As when a host presses Ctrl-C during a long migration or restore."""
    has_written = threading.Event()

    def write_for_ever(connection):
        while True:
            connection.exec_driver_sql("UPDATE notes SET id = id + 1")
            has_written.set()

    task = asyncio.create_task(run_once(url, write_for_ever, writes=True))
    await until(has_written.is_set)
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()
    assert await notes(url) == [1]


@pytest.mark.parametrize("scheme", ["sqlite", "sqlite+aiosqlite", "sqlite+pysqlite"])
async def test_every_spelling_of_a_sqlite_url_goes_through_aiosqlite(scheme, tmp_path):
    url = parse_url(f"{scheme}:///{tmp_path / 'any.db'}")
    assert await run_once(url, lambda each: each.dialect.driver, writes=True) == "aiosqlite"
