"""The operator's tools as processes of their own: Ctrl-C, and a narrow output encoding."""

import asyncio
import subprocess
import sys
from dataclasses import replace

import pytest

from core.modes import solo21
from core.operator.backup import backup
from core.operator.existing import contents_of
from core.storage.engine import parse_url
from tests.loopback.process import environment
from tests.support import ALICE, dump, hold_a_round

pytestmark = pytest.mark.slow

# Presses Ctrl-C at the first SQL statement that starts with the first argument.
SCRIPT = """
import os, signal, sys, time
import sqlalchemy as sa
from bot.cli.main import app

start = sys.argv.pop(1)

@sa.event.listens_for(sa.Engine, "before_cursor_execute")
def interrupt(connection, cursor, statement, *_):
    global start
    if start and statement.startswith(start):
        start = None
        os.kill(os.getpid(), signal.SIGINT)
        while signal.getsignal(signal.SIGINT) != signal.SIG_DFL:  # until the main thread has heard
            time.sleep(0.01)

app()
"""


@pytest.fixture
def tool(database_url, tmp_path):
    def run(*args, ctrl_c_at="", **settings):
        return asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-c", SCRIPT, ctrl_c_at, *map(str, args)],
            cwd=tmp_path,
            env=environment(**{"database_url": database_url} | settings),
            capture_output=True,
            encoding="cp1252",
        )

    return run


@pytest.mark.parametrize(
    ("command", "saving", "report"),
    [
        ("adjust {user} 5 --reason prize", "INSERT INTO ledger", "Bankroll $20.00"),
        ("forget {user} --yes", "DELETE FROM players", "Deleted player"),
        ("void {game}", "INSERT INTO ledger", "Returned $5.00"),
    ],
)
async def test_ctrl_c_changes_nothing_or_is_reported_as_done(app, tool, command, saving, report):
    game_id = (await solo21.deal(app, ALICE, "5")).game_id
    words, before = command.format(user=ALICE.id, game=game_id).split(), await dump(app)

    early = await tool(*words, ctrl_c_at="SELECT count")
    assert (early.returncode, "Nothing was changed" in early.stderr) == (130, True)
    assert await dump(app) == before

    late = await tool(*words, ctrl_c_at=saving)
    assert "Stopping" in late.stderr
    assert (late.returncode, report in late.stdout) == (0, True)
    assert await dump(app) != before


async def test_ctrl_c_rolls_a_restore_back(app, tool, database_url, tmp_path):
    await hold_a_round(app, ALICE)
    await backup(database_url, tmp_path / "b.db")
    url = f"sqlite:///{tmp_path / 'new.db'}"
    ended = await tool(
        "restore",
        "b.db",
        ctrl_c_at="INSERT INTO standings (user_id, scope, board, value, seen_day) VALUES",
        database_url=url,
    )
    assert (ended.returncode, "Nothing was restored" in ended.stderr) == (130, True)
    assert (await contents_of(parse_url(url))).players == 0


@pytest.mark.parametrize("command", [["player", ALICE.id], ["season", "--yes"]], ids=lambda c: c[0])
async def test_any_name_prints_in_cp1252(app, tool, command):
    await hold_a_round(app, replace(ALICE, name="Zoë 名"))
    ended = await tool(*command, pythonioencoding="cp1252")
    assert (ended.returncode, "Zoë \\u540d" in ended.stdout) == (0, True)


async def test_ctrl_c_in_a_season_says_how_it_is_finished(app, tool):
    await solo21.deal(app, ALICE, "5")
    stopped = await tool("season", "--yes", ctrl_c_at="INSERT INTO season_ends")
    assert stopped.returncode == 130
    assert "The season has ended, but" in stopped.stderr
    assert "bankrolls reset (0 by this run)" in stopped.stderr
    assert "run: twentyone season" in stopped.stderr

    finished = await tool("season")
    assert (finished.returncode, "1. Alice" in finished.stdout) == (0, True)
    assert [end.season for end in (await dump(app))["season_ends"]] == [1]
