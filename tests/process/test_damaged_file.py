"""A SQLite file that was damaged while the bot was stopped."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from core.operator.backup import backup
from tests.loopback import until
from tests.loopback.process import LAUNCHER, environment
from tests.process.screens import bankroll


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data" / "twentyone.db"


@pytest.fixture
def tool(tmp_path, discord):
    def run(*words):
        command = [sys.executable, "-P", LAUNCHER, *words]
        env = environment(loopback_discord=discord.address)
        ended = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        return ended.returncode, ended.stdout + ended.stderr

    return run


async def refusal(bot, discord):
    logins = len(discord.gateway.logins)
    bot.clear_log()
    bot.spawn()
    await until(lambda: bot.process.poll() is not None or len(discord.gateway.logins) > logins)
    return bot.process.poll(), bot.log


def assert_points_to_restore(status, said):
    assert (status, "twentyone restore" in said) == (1, True), said
    assert "Check DATABASE_URL" not in said
    assert "Traceback" not in said


async def test_a_backup_copied_over_a_killed_bots_file_is_refused_and_can_be_restored(
    make_bot, discord, alice, file, tool, tmp_path
):
    bot = await make_bot().start()
    await alice.slash("21", wager="5")
    await backup(f"sqlite:///{file}", tmp_path / "b.db")
    await alice.slash("solitaire")
    await bot.kill()
    shutil.copy(tmp_path / "b.db", file)

    assert_points_to_restore(*await refusal(bot, discord))
    for command in ("audit", "check"):
        assert_points_to_restore(*tool(command))
    assert file.read_bytes() == (tmp_path / "b.db").read_bytes()

    file.unlink()  # Its -wal is still there.
    assert tool("restore", "b.db")[0] == 0
    await bot.start()
    assert bankroll((await alice.slash("bankroll")).message) == 1_500
    assert tool("audit")[0] == 0


@pytest.mark.parametrize(
    ("table", "command"),
    [
        ("alembic_version", ["audit"]),
        ("properties", ["backup", "b.db"]),
        ("properties", ["rebuild"]),
    ],
    ids=["on opening", "on copying", "later"],
)
async def test_a_damaged_page_points_to_restore(make_bot, discord, file, tool, table, command):
    bot = make_bot()
    with closing(sqlite3.connect(file)) as connection:
        roots = "SELECT rootpage FROM sqlite_master WHERE tbl_name = ?"
        pages = connection.execute(roots, [table]).fetchall()
    with file.open("rb+") as opened:
        for (page,) in pages:
            opened.seek((page - 1) * 4096)
            opened.write(b"\xff" * 4096)
    assert_points_to_restore(*await refusal(bot, discord))
    assert_points_to_restore(*tool(*command))
