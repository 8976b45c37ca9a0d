"""One bot to a SQLite file."""

import shutil
import sys

import pytest

from core.errors import SetupError
from core.money import HouseRules
from core.operator import players
from core.operator.backup import backup, restore
from core.operator.existing import existing_app
from core.storage.engine import file_url
from core.storage.lock import sole_use
from tests.loopback import until
from tests.process.screens import bankroll
from tests.process.starting import failure
from tests.released.databases import RELEASES, load_sqlite

DEMO = [sys.executable, "-c", "from bot.cli.main import app; app()", "demo", "--no-browser"]


async def test_a_second_bot_is_refused_the_tools_work_and_a_kill_frees_the_file(
    make_bot, discord, alice, tmp_path
):
    first = await make_bot().start()
    await alice.slash("21", wager="5")
    (tmp_path / "link.db").symlink_to(tmp_path / "data" / "twentyone.db")
    url = f"sqlite:///{tmp_path / 'link.db'}"
    second = make_bot(database_url=url)
    second.spawn()
    await until(lambda: second.process.poll() is not None or len(discord.gateway.logins) > 1)
    assert (second.process.poll(), len(discord.gateway.logins)) == (1, 1)
    assert "Another copy of the bot" in second.log

    async with existing_app(url, HouseRules()) as app:
        await players.adjust(app, alice.id, 10_000, "A prize", 0)
    assert await backup(url, tmp_path / "b.db") == 1

    await first.kill()
    await second.start()
    assert bankroll((await alice.slash("bankroll")).message) == 11_500


@pytest.mark.parametrize("command", [None, DEMO], ids=["run", "demo"])
async def test_a_refused_bot_has_not_migrated_the_file(make_bot, tmp_path, command):
    (tmp_path / "data").mkdir()
    file = load_sqlite(RELEASES / "0010" / "sqlite.sql", tmp_path / "data" / "demo.db")
    before = file.read_bytes()
    with sole_use(file_url(file)):
        bot = make_bot(command=command, database_url="sqlite:///data/../data/demo.db")
        assert "Another copy of the bot" in await failure(bot)
    assert file.read_bytes() == before


async def test_nothing_is_restored_under_a_running_bot(make_bot, tmp_path, migrated_file):
    await make_bot().start()
    saved = tmp_path / "b.db"
    shutil.copy(migrated_file, saved)
    with pytest.raises(SetupError, match="Another copy of the bot"):
        await restore(f"sqlite:///{tmp_path}/data/twentyone.db", saved)
