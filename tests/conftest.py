"""A real database for each test: a SQLite file, or a PostgreSQL one if TEST_POSTGRES_URL is set."""

import asyncio
import logging
import os
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from hypothesis import settings

from core.feature_list import open_app
from core.storage.engine import parse_url, sqlite_file
from core.storage.migrate import migrate
from tests.support import Clock, Stack

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "database_url" in item.fixturenames:
            item.add_marker("database")


def _on_server(url, statement):
    import asyncpg

    async def run():
        connection = await asyncpg.connect(url)
        await connection.execute(statement)
        await connection.close()

    _run_apart(run())


def _run_apart(work):
    with ThreadPoolExecutor(1) as thread:  # A loop of its own, whether or not one is running.
        thread.submit(asyncio.run, work).result()


@pytest.fixture
def database_url(tmp_path):
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        yield f"sqlite:///{tmp_path / 'test.db'}"
        return
    name = f"test_{uuid.uuid4().hex}"
    _on_server(server, f"CREATE DATABASE {name}")
    yield sa.make_url(server).set(database=name).render_as_string(hide_password=False)
    _on_server(server, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def stack():
    """`stack("KH 9S 3D 4D")` sets the top of every deck that `app` deals from now on.

    Such a deck does not match its secret, so an audit will object to it.
    """
    return Stack()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("template") / "migrated.db"
    _run_apart(migrate(parse_url(f"sqlite:///{file}")))
    return file


@pytest.fixture
async def app(database_url, clock, stack, migrated_file):
    if (file := sqlite_file(parse_url(database_url))) and not file.exists():
        shutil.copy(migrated_file, file)  # Migrating would take most of a test's time.
    opened = await open_app(database_url, clock=clock, shuffle=stack.shuffle)
    opened.worker.time_limit = 60  # so that a busy machine fails no test
    yield opened
    await opened.close()


@pytest.fixture
def no_faults(caplog):
    """Fails the test if anything logs an error, as the bot does for a fault."""
    yield
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors, caplog.text
