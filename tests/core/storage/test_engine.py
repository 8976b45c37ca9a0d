"""What an engine allows, and which of its errors mean an outage."""

from contextlib import asynccontextmanager

import pytest
import sqlalchemy as sa

from core.storage.engine import create_engine, is_outage, parse_url


@asynccontextmanager
async def transaction(url, **options):
    engine = create_engine(parse_url(url), **options)
    try:
        async with engine.begin() as connection:
            yield connection.exec_driver_sql
    finally:
        await engine.dispose()


async def error_of(statement, url, **options):
    with pytest.raises(sa.exc.DBAPIError) as caught:
        async with transaction(url, **options) as run:
            await run(statement)
    return caught.value


@pytest.fixture
async def url(database_url):
    async with transaction(database_url, writes=True) as run:
        await run("CREATE TABLE notes (id INTEGER)")
        await run("INSERT INTO notes VALUES (1)")
    return database_url


@pytest.mark.parametrize("statement", ["DELETE FROM notes", "DROP TABLE notes"])
async def test_a_reader_cannot_write(url, statement):
    assert "read" in str(await error_of(statement, url, writes=False))
    async with transaction(url, writes=False) as run:
        assert (await run("SELECT id FROM notes")).all() == [(1,)]


@pytest.mark.parametrize("statement", ["SELECT no FROM notes", "SELECT 1 FROM no", "SELEC 1"])
async def test_a_mistake_in_sql_is_no_outage(url, statement):
    assert not is_outage(await error_of(statement, url, writes=True))


async def test_a_lock_that_is_never_let_go_is_an_outage(url):
    async with transaction(url, writes=True) as run:
        await run("UPDATE notes SET id = 2")
        assert is_outage(await error_of("UPDATE notes SET id = 3", url, writes=True, timeout=0.1))
