import logging
import subprocess
import sys

import pytest

from bot.cli.logs import RedactingFormatter, secrets_of
from bot.settings import Settings


def formatted(text, **settings):
    formatter = RedactingFormatter(secrets_of(Settings(**settings)))
    return formatter.format(logging.makeLogRecord({"msg": "Saw %s.", "args": (text,)}))


@pytest.mark.parametrize(
    "text",
    [
        "POST https://discord.com/api/v10/interactions/123/hunter2/callback",
        "PATCH /webhooks/123/hunter2/messages/@original",
        "{'id': '1', 'token': 'hunter2'}",
        '{"token":"hunter2"}',
        "<Webhook token='hunter2'>",
        "postgresql+asyncpg://bot:hunter2@db/cards",
        "postgresql://bot:a@hunter2@db/cards",
        "postgresql://db/cards?password=hunter2&ssl=require",
    ],
)
def test_an_unknown_secret_is_hidden_by_its_place(text):
    assert "hunter2" not in formatted(text)
    assert "[hidden]" in formatted(text)


def test_the_configured_secrets_are_hidden_anywhere():
    text = formatted(
        "abc.def p%40ss/word p@ss/word",
        discord_token="abc.def",
        database_url="postgres://bot:p%40ss/word@db/cards",
    )
    assert text.endswith("Saw [hidden] [hidden] [hidden].")


def test_ordinary_text_is_left_alone():
    text = "a link, https://discord.com/oauth2/authorize?client_id=1, and a static token"
    assert text in formatted(text, database_url="postgres://bot:a@db/cards")


def test_tracebacks_warnings_and_threads_are_covered():
    code = """
import logging, threading, warnings
from bot.cli.logs import start_logging
from bot.settings import Settings

start_logging(Settings(discord_token="hunter2", log_level="debug"))
logging.getLogger("sqlalchemy.engine").debug("a statement")
logging.getLogger("aiosqlite").debug("a statement")
warnings.warn("hunter2")
thread = threading.Thread(target=int, args=["hunter2"])
thread.start()
thread.join()
raise RuntimeError("hunter2") from ValueError("hunter2")
"""
    log = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "hunter2" not in log
    assert "a statement" not in log
    assert "UserWarning: [hidden]" in log
    assert "Uncaught ValueError" in log
    assert "RuntimeError: [hidden]" in log
