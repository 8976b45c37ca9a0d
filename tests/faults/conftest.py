from random import Random

import pytest


@pytest.fixture(autouse=True)
def seeded_secrets(monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", Random(21).randbytes)
