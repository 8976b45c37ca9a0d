"""A busy database of the first release migrates whole, and its messages play on."""

import asyncio
import json
import sys
from unittest.mock import patch

import discord
import pytest

from core.coaching import drills, regrading
from core.feature_list import open_app
from core.operator.audit import audit
from core.operator.backup import restore
from core.operator.existing import contents_of
from core.privacy.exports import export
from core.storage.engine import parse_url, sqlite_file
from tests.bot.people import Person, labels
from tests.released.databases import RELEASES, load_postgres, load_sqlite
from tests.support import ALICE, BOB, GUILD, account, player, rows

FIRST = RELEASES / "0001"
SHOWN = json.loads((FIRST / "shown.json").read_text("utf-8"))
# Decisions are graded anew, under the rule that counts only those on 12 to 18.
REGRADED = {"grades"}

KILLED_AT_STEP = """
import asyncio, logging, os, sys
from core.storage.engine import parse_url
from core.storage.migrate import migrate

class Kill(logging.Handler):
    def emit(self, record):
        if sys.argv[2] in record.getMessage():
            os.kill(os.getpid(), 9)

logging.basicConfig(level=logging.INFO, handlers=[Kill()])
asyncio.run(migrate(parse_url(sys.argv[1])))
"""


async def load_in_place(url):
    if file := sqlite_file(parse_url(url)):
        load_sqlite(FIRST / "backup.sql", file)
    else:
        await load_postgres(FIRST / "postgresql.sql", url)


@pytest.fixture(params=["in place", "restored"])
async def app(request, database_url, tmp_path, clock):
    if request.param == "in place":
        await load_in_place(database_url)
    else:
        await restore(
            database_url,
            load_sqlite(FIRST / "backup.sql", tmp_path / "backup.db"),
            keep_secrets=True,
        )
    opened = await open_app(database_url, clock=clock)
    yield opened
    await opened.close()


def assert_holds(new, old, path="export"):
    """Fields may have been added, but none may have changed or gone."""
    if isinstance(old, dict):
        for key in old.keys() - REGRADED:
            assert_holds(new[key], old[key], f"{path}.{key}")
    elif isinstance(old, list) and path.endswith((".boards", ".names")):
        assert [each for each in old if each not in new] == [], path
    elif isinstance(old, list):
        assert len(new) == len(old), path
        for at, each in enumerate(old):
            assert_holds(new[at], each, f"{path}[{at}]")
    else:
        assert new == old, path


async def assert_whole(app):
    assert (await audit(app)).problems == []
    for who, old in zip((ALICE, BOB, player(2)), SHOWN["exports"], strict=True):
        assert_holds(json.loads((await export(app, who, 10**6)).data), old)


async def test_exports_hold_what_they_held(app):
    await assert_whole(app)


async def test_the_old_buttons_play_on_and_their_messages_take_the_new_form(app, env):
    guild = env.create_guild(id=GUILD)
    channel = guild.create_text_channel("games")
    await env.settle()

    def person(who):
        with patch.object(env.backend, "snowflake", return_value=who.id):
            user = env.create_user("user", global_name=who.name)
        return Person(user, guild.add_member(user), channel)

    async def press(someone, name, label):
        old, view = SHOWN["messages"][name], discord.ui.View(timeout=None)
        for row, buttons in enumerate(old["buttons"]):
            for text, custom_id in buttons.items():
                view.add_item(discord.ui.Button(label=text, custom_id=custom_id, row=row))
        view.stop()
        posted = await env.bot.get_channel(channel.id).send(old["content"], view=view)
        answer = await someone.press(posted, label)
        assert not answer.content
        return answer

    alice, bob, dave = map(person, (ALICE, BOB, player(2)))
    assert "Play again" in labels(await press(alice, "21", "Hold"))
    assert "Card to place" in (await press(alice, "solitaire", "3")).text
    assert "Game over!" in (await press(alice, "daily", "16")).text
    assert "Play again" in labels(await press(dave, "table", "Hold"))
    await press(bob, "lobby", "Leave")
    assert [(await account(app, who)).in_play for who in (ALICE, BOB, player(2))] == [0, 0, 0]
    assert (await audit(app)).problems == []


@pytest.mark.parametrize("step", ["step 3 of", "step 8 of"])
async def test_a_migration_killed_half_way_loses_nothing(database_url, clock, step):
    await load_in_place(database_url)
    command = sys.executable, "-c", KILLED_AT_STEP, database_url, step
    assert await (await asyncio.create_subprocess_exec(*command)).wait() == -9
    assert (await contents_of(parse_url(database_url))).schema == "0001"
    app = await open_app(database_url, clock=clock)
    await assert_whole(app)
    await app.close()


async def test_its_players_are_regraded_and_get_drills(app):
    old = (await account(app, ALICE)).grades
    await regrading.regrade_all(app)
    assert (await audit(app)).problems == []
    assert (await account(app, ALICE)).grades != old
    assert (await drills.ask(app, ALICE, "21")).due
    assert await rows(app, "SELECT * FROM regrades") == []
