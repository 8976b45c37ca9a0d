"""The operator's subcommands, typed as a host types them."""

import asyncio
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli.main import app as cli
from bot.settings import Settings
from core.admin import seasons, servers
from core.card_room import rooms
from core.card_room.schema import Award, Stage
from core.modes import solo21, tables
from core.money import dollars
from tests.core.economy.test_unfinished_season import begin_to_end
from tests.faults.scenes import a_bit_of_everything, lobby, tamper
from tests.faults.test_one_bad_row import BAD, damaged
from tests.support import ALICE, BOB, GUILD, account, dump, hold_a_round, rows

TOOLS = ["check", "audit", "backup", "restore", "adjust", "forget", "season", "void", "player"]


@pytest.fixture
def type_in(database_url, tmp_path, monkeypatch):
    """Runs a subcommand in a thread, as each starts an event loop of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)  # Only the main thread may.
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    def run(*args, answer=None, url=database_url):
        options = {"input": answer, "env": {"DATABASE_URL": url}, "catch_exceptions": False}
        return asyncio.to_thread(CliRunner().invoke, cli, [str(arg) for arg in args], **options)

    return run


@pytest.mark.parametrize("tool", TOOLS)
def test_each_tool_has_help(tool):
    result = CliRunner().invoke(cli, [tool, "--help"])
    assert (result.exit_code, "Usage" in result.output) == (0, True)


@pytest.mark.parametrize("typed", ["alice", "0", "1.5", str(2**63)])
@pytest.mark.parametrize("tool", ["player", "forget", "forget-server", "void"])
def test_what_is_not_an_id_is_a_mistyped_command(tool, typed):
    result = CliRunner().invoke(cli, [tool, typed])
    assert (result.exit_code, "An id is a number" in result.output) == (2, True)


@pytest.mark.parametrize("module", ["main", "health"])
def test_help_and_health_import_none_of_the_slow_libraries(module):
    slow = {"discord", "sqlalchemy", "numpy"}
    code = f"import sys, bot.cli.{module}; print({slow} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


async def test_audit_exits_with_1_on_a_difference(app, type_in):
    await a_bit_of_everything(app)
    result = await type_in("audit")
    assert result.exit_code == 0
    assert "2 players, 5 games and 9 ledger entries. Found 0 problems." in result.stdout
    assert "Replaying games..." in result.stderr

    await tamper(app, f"UPDATE scorecards SET wins = 7 WHERE user_id = {BOB.id}")
    result = await type_in("audit")
    assert result.exit_code == 1
    assert f"Player {BOB.id}: wins is 7, but should be" in result.stdout


async def test_no_tool_takes_a_mistyped_url_for_an_empty_database(type_in, database_url, tmp_path):
    commands = "audit", "backup b.db", "adjust 1 5 --reason x", "forget 1 -y", "season -y"
    for url in ("sqlite:///dta/twentyone.db", database_url):
        for command in commands:
            result = await type_in(*command.split(), url=url)
            assert result.exit_code == 1
            assert "There is no Twenty-One database at" in result.stderr
    assert list(tmp_path.iterdir()) == []


async def test_a_backup_can_be_audited_where_it_lies_and_restored_once(app, type_in, tmp_path):
    await a_bit_of_everything(app)
    assert "Backed up 2 players" in (await type_in("backup", "b.db")).stdout
    before = (tmp_path / "b.db").read_bytes()
    assert (await type_in("audit", url="sqlite:///b.db")).exit_code == 0
    assert (tmp_path / "b.db").read_bytes() == before

    first, second = [await type_in("restore", "b.db", url="sqlite:///new.db") for _ in range(2)]
    assert (first.exit_code, second.exit_code) == (0, 1)
    assert "Restored 2 players" in first.stdout
    assert "not empty" in second.stderr


async def test_restore_says_what_became_of_the_secrets(app, type_in):
    await a_bit_of_everything(app)
    await type_in("backup", "b.db")
    renewed = (await type_in("restore", "b.db", url="sqlite:///new.db")).stdout
    assert "has a new secret" in renewed
    assert "The cards stay the same in 1 open game" in renewed
    kept = await type_in("restore", "b.db", "--keep-secrets", url="sqlite:///moved.db")
    assert (kept.exit_code, "secret" in kept.stdout.split("moved.db")[1]) == (0, False)
    with closing(sqlite3.connect("moved.db")) as moved:
        query = "SELECT next_secret FROM players ORDER BY user_id"
        assert moved.execute(query).fetchall() == await rows(app, query)


async def test_a_backup_to_a_missing_folder_says_so(app, type_in):
    result = await type_in("backup", "nowhere/b.db")
    assert result.exit_code == 1
    assert "No backup was written" in result.stderr


async def test_a_negative_amount_can_be_typed(app, type_in):
    await solo21.deal(app, ALICE, "5")
    for words, bankroll in [
        (f"{ALICE.id} -2.50 --reason fine", "$12.50"),
        (f"--reason fine {ALICE.id} -$1", "$11.50"),
        (f"--reason=fine -- {ALICE.id} -.5", "$11.00"),
        (f"{ALICE.id} 1k --reason prize", "$1,011.00"),
    ]:
        assert f"Bankroll {bankroll}" in (await type_in("adjust", *words.split())).stdout


async def test_a_bad_adjustment_fails_and_changes_nothing(app, type_in):
    await solo21.deal(app, ALICE, "5")
    before = await dump(app)
    for words, status in [
        (f"{ALICE.id} 5", 2),
        (f"{ALICE.id} 5 --reasno x", 2),
        ("alice 5 --reason x", 2),
        (f"{2**63} 5 --reason x", 2),
        (f"{ALICE.id} lots --reason x", 1),
        (f"{ALICE.id} -16 --reason x", 1),
    ]:
        assert (await type_in("adjust", *words.split())).exit_code == status, words
    assert await dump(app) == before


@pytest.mark.parametrize("command", [["forget", ALICE.id], ["season"]], ids=["forget", "season"])
async def test_only_a_yes_goes_ahead(app, type_in, command):
    await solo21.deal(app, ALICE, "5")
    before = await dump(app)
    for answer in ("n\n", "\n", ""):
        result = await type_in(*command, answer=answer)
        assert (result.exit_code, "Nothing was changed" in result.stderr) == (1, True)
    assert await dump(app) == before
    assert (await type_in(*command, answer="y\n")).exit_code == 0
    assert await dump(app) != before


async def test_forget_says_what_it_did(app, type_in):
    game_id = await lobby(app, ALICE)
    await solo21.deal(app, BOB, "5")
    assert "Deleted player" in (await type_in("forget", BOB.id, "--yes")).stdout
    assert "Nothing is stored" in (await type_in("forget", BOB.id)).stdout
    assert "seated at a table" in (await type_in("forget", ALICE.id, "--yes")).stdout
    await tables.leave(app, ALICE, game_id)
    assert [await account(app, who) for who in (ALICE, BOB)] == [None, None]


async def test_season_names_the_leaders(app, type_in):
    await lobby(app, ALICE)
    said = (await type_in("season", "--yes")).stdout
    assert "ended 1 table and 0 solo rounds, and returned 1 bankroll to $20.00" in said
    assert "no global leaders" in said

    won = dollars((await hold_a_round(app, ALICE)).funds.bankroll)
    assert f"1. Alice  {won}" in (await type_in("season", "--yes")).stdout

    leaders = await rows(app, "SELECT * FROM season_leaders")
    assert "earlier seasons are kept" in (await type_in("season", "--yes")).stdout
    assert await rows(app, "SELECT * FROM season_leaders") == leaders != []


async def test_player_lists_the_game_that_void_refunds(app, type_in):
    game_id = (await solo21.deal(app, ALICE, "5")).game_id
    await tamper(app, "UPDATE games SET moves = 'nonsense'")
    said = (await type_in("player", ALICE.id)).stdout
    assert "(Alice)" in said
    assert "Shared economy: $15.00, and $5.00 in play" in said
    assert f"Open game {game_id}: 21" in said

    assert f"Returned $5.00 to player {ALICE.id}" in (await type_in("void", game_id)).stdout
    assert "No open games" in (await type_in("player", ALICE.id)).stdout
    for command in (["void", game_id], ["void", 1], ["player", 1]):
        assert (await type_in(*command)).exit_code == 1


async def test_forget_sees_a_long_history_through(app, type_in, monkeypatch):
    monkeypatch.setattr("core.privacy.deletion.ENTRIES_PER_STEP", 1)
    await solo21.deal(app, ALICE, "5")
    result = await type_in("forget", ALICE.id, "--yes")
    assert "Removing a long history" in result.stderr
    assert "Deleted player" in result.stdout
    assert str(ALICE.id) not in str(await dump(app))


async def test_rebuild_mends_the_leaderboards(app, type_in):
    await solo21.deal(app, ALICE, "5")
    await tamper(app, "UPDATE standings SET value = 1")
    assert (await type_in("audit")).exit_code == 1
    assert "Rebuilt" in (await type_in("rebuild")).stdout
    assert (await type_in("audit")).exit_code == 0


async def test_the_version_is_the_packages(type_in):
    assert re.fullmatch(r"Twenty-One \d+\.\d+\S*\n", (await type_in("--version")).stdout)


@pytest.mark.parametrize("revision", ["ae1027a6acf", "0001"])
async def test_another_applications_database_is_not_a_backup(type_in, tmp_path, revision):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as shop:
        shop.executescript(
            "CREATE TABLE players (id); CREATE TABLE alembic_version (version_num);"
            f"INSERT INTO alembic_version VALUES ('{revision}')"
        )
    assert "not a backup of this bot" in (await type_in("restore", "shop.db")).stderr
    assert "another application" in (await type_in("audit", url="sqlite:///shop.db")).stderr


async def test_the_host_adjusts_in_a_server_and_deletes_its_data(app, type_in):
    await servers.set_economy(app, BOB, GUILD, servers.EconomyChange(True, "100"))
    await solo21.deal(app, ALICE, "5")
    words = "adjust", ALICE.id, "-2.50", "--reason", "A fine", "--server"
    assert "Bankroll $92.50" in (await type_in(*words, GUILD)).stdout
    assert "has no bankroll" in (await type_in(*words, GUILD + 1)).stderr
    assert (await account(app, ALICE)).bankroll == 2_000

    assert (await type_in("forget-server", GUILD, answer="n\n")).exit_code == 1
    assert "check that id" in (await type_in("forget-server", GUILD + 1, "--yes")).stdout
    assert await account(app, ALICE, GUILD)
    assert "with 1 player" in (await type_in("forget-server", GUILD, "--yes")).stdout
    assert await account(app, ALICE, GUILD) is None
    assert (await type_in("audit")).exit_code == 0


async def test_forget_server_names_those_who_keep_the_prize_role(app, type_in):
    def award(tx):
        tx.add(Award(GUILD, ALICE.id, 77, 0, Stage.GIVEN))
        tx.add(Award(GUILD, BOB.id, 77, 0, Stage.WON))

    await rooms.set_prize(app, BOB, GUILD, 77, "Champion")
    await app.database.write(award)
    asked = await type_in("forget-server", GUILD, answer="n\n")
    done = await type_in("forget-server", GUILD, "--yes")
    for said in (asked.stderr, done.stderr):
        assert f"Player {ALICE.id} keeps the prize role 77" in said
        assert f"Player {BOB.id}" not in said
    assert "prize" not in (await type_in("forget-server", GUILD, "--yes")).stderr


async def test_finishing_a_season_that_the_bot_finishes_first_ends_no_other(
    app, type_in, monkeypatch
):
    await hold_a_round(app, ALICE)
    await begin_to_end(app, 0)
    is_ending = seasons.is_ending

    async def overtaken(tool_app, economy):
        was_ending = await is_ending(tool_app, economy)
        await seasons.finish_season(tool_app, economy)
        return was_ending

    monkeypatch.setattr(seasons, "is_ending", overtaken)
    assert "Finishing it" in (await type_in("season")).output
    assert await rows(app, "SELECT season FROM season_ends") == [(1,)]


async def test_season_and_rebuild_name_a_player_who_is_set_aside(app, type_in):
    await hold_a_round(app, BAD)
    async with damaged(app):
        for tool in (["season", "--yes"], ["rebuild"]):
            result = await type_in(*tool)
            assert (result.exit_code, f"Player {BAD.id} " in result.output) == (1, True)
