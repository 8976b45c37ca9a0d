"""A real database for each test: a SQLite file, or a PostgreSQL one if TEST_POSTGRES_URL is set."""

import asyncio
import gc
import logging
import os
import shutil
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import sqlalchemy as sa
from hypothesis import settings

from core.feature_list import open_app
from core.runtime.worker import Worker
from core.storage.engine import parse_url
from core.storage.migrate import migrate
from tests.support import Clock, Stack

SERVER = os.environ.get("TEST_POSTGRES_URL")
SLOW_FOLDERS = {"faults", "process", "released"}

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

# Container images often turn bytecode off, and then every child process compiles the bot again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as many tests spend their time waiting."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "database_url" in item.fixturenames:
            item.add_marker("database")
        if item.path.parent.name in SLOW_FOLDERS or "make_bot" in item.fixturenames:
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # Every full collection would otherwise walk all that has been imported.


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


@contextmanager
def _new_postgres(template):
    name = f"test_{uuid.uuid4().hex}"
    _on_server(SERVER, f"CREATE DATABASE {name} TEMPLATE {template}")
    yield sa.make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    _on_server(SERVER, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database_url(request, tmp_path):
    """Empty, unless the test or one of its fixtures also asks for `migrated`."""
    is_migrated = "migrated" in request.fixturenames
    if SERVER:
        template = request.getfixturevalue("migrated_postgres") if is_migrated else "template1"
        with _new_postgres(template) as url:
            yield url
    else:
        if is_migrated:
            shutil.copy(request.getfixturevalue("migrated_file"), tmp_path / "test.db")
        yield f"sqlite:///{tmp_path / 'test.db'}"


@pytest.fixture
def migrated():
    """Makes `database_url` a copy of a migrated database. Migrating takes half a second."""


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


@pytest.fixture(scope="session")
def migrated_postgres():
    with _new_postgres("template1") as url:
        _run_apart(migrate(parse_url(url)))
        yield sa.make_url(url).database


@pytest.fixture(scope="session")
def idle_worker():
    """Keeps the coach's processes between tests, as they are slow to start."""
    worker = Worker()
    yield worker
    _run_apart(worker.close())


def _move_processes(source, target):
    """Only the pools move: a worker's locks and jobs belong to one event loop."""
    for old, new in ((source._quick, target._quick), (source._slow, target._slow)):
        old._pool, new._pool = None, old._pool


@pytest.fixture
async def app(database_url, migrated, clock, stack, idle_worker):
    opened = await open_app(database_url, clock=clock, shuffle=stack.shuffle)
    opened.worker.time_limit = 60  # so that a busy machine fails no test
    _move_processes(idle_worker, opened.worker)
    yield opened
    _move_processes(opened.worker, idle_worker)
    await opened.close()


@pytest.fixture
def no_faults(caplog):
    """Fails the test if anything logs an error, as the bot does for a fault."""
    yield
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors, caplog.text
