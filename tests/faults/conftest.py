from random import Random

import pytest

from core.feature_list import open_app


@pytest.fixture(autouse=True)
def seeded_secrets(monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", Random(21).randbytes)


@pytest.fixture
async def other(app, database_url, clock):
    """A second process, as far as the database can tell."""
    opened = await open_app(database_url, clock=clock)
    yield opened
    await opened.close()
