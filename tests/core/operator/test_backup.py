import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import migrations
from core.errors import Refusal, SetupError
from core.feature_list import open_app
from core.modes import daily, solo21
from core.operator import backup as backups
from core.operator.backup import backup, restore
from core.privacy import deletion
from core.runtime import installation
from core.storage import migrate
from tests.faults.scenes import a_bit_of_everything, assert_sound
from tests.support import ALICE, BOB, GUILD, account, dump, hold_a_round, player


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "monday 100%?.db"


@pytest.fixture
async def small(tmp_path, clock, app):
    """A second database, always SQLite."""
    opened = await open_app(f"sqlite:///{tmp_path}/small.db", clock=clock)
    yield opened
    await opened.close()


@pytest.fixture
async def saved(small, file):
    """What `file` holds, once it is a backup of `small`."""
    await a_bit_of_everything(small)
    await hold_a_round(small, player(1))
    await deletion.forget(small, player(1).id)
    await backup(str(small.database.url), file)
    return await dump(small)


async def test_a_backup_of_a_running_bot_is_one_private_file_with_everything(
    app, database_url, file, tmp_path
):
    await a_bit_of_everything(app)
    assert await backup(database_url, file) == 2
    assert list(file.parent.iterdir()) == [file]
    assert os.name != "posix" or file.stat().st_mode & 0o777 == 0o600

    url = f"sqlite:///{tmp_path}/new/restored.db"
    assert (await restore(url, file, keep_secrets=True)).players == 2
    restored = await open_app(url)
    assert await dump(restored) == await dump(app)
    await restored.close()


async def test_a_backup_is_one_snapshot(app, database_url, file, small, monkeypatch):
    monkeypatch.setattr(backups, "ROWS_AT_A_TIME", 2)
    await a_bit_of_everything(app)

    async def play():
        while not backing_up.done():
            await hold_a_round(app, ALICE, "0.01")

    backing_up = asyncio.create_task(backup(database_url, file))
    await asyncio.gather(backing_up, play())
    await restore(str(small.database.url), file)
    await assert_sound(small)


async def test_a_backup_replaces_nothing(app, database_url, file):
    file.write_text("precious")
    with pytest.raises(Refusal, match="exists"):
        await backup(database_url, file)
    assert file.read_text() == "precious"


async def test_a_failed_backup_leaves_nothing_behind(app, database_url, file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SetupError, match=r"No backup was written.*The disk is full"):
        await backup(database_url, file)
    assert list(file.parent.iterdir()) == []


async def test_play_carries_on_in_a_database_that_the_bot_had_merely_started_on(
    app, database_url, file, saved
):
    await installation.set_command_guild(app, GUILD)
    await app.database.write(lambda tx: daily.use_cases._secret(tx, tx.today))
    before = file.read_bytes()
    await restore(database_url, file, keep_secrets=True)
    assert await dump(app) == saved
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])

    game_id = (await account(app, BOB)).last_round
    assert (await solo21.play(app, BOB, game_id, 0, "hold")).view.hole
    await assert_sound(app)


async def test_a_database_with_a_player_is_not_restored_into(app, database_url, file, saved):
    await hold_a_round(app, player(2))
    before = await dump(app)
    with pytest.raises(Refusal, match="not empty"):
        await restore(database_url, file)
    assert await dump(app) == before


async def test_a_failed_restore_leaves_the_database_empty(app, database_url, file, saved):
    def fail_at_the_end(step, done, total):
        if done == total:
            raise OSError("gone")

    empty = await dump(app)
    with pytest.raises(SetupError, match="Nothing was restored: gone"):
        await restore(database_url, file, fail_at_the_end)
    assert await dump(app) == empty


async def test_an_older_backup_is_migrated_as_a_copy(
    database_url, file, saved, tmp_path, monkeypatch
):
    scripts = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "scripts")
    (scripts / "versions" / "later.py").write_text(
        "from alembic import op\n"
        f"revision, down_revision = 'later', '{migrate.latest_version()}'\n"
        "def upgrade():\n"
        "    op.execute(\"UPDATE players SET phrase = 'migrated'\")\n"
    )
    config = migrate._config
    monkeypatch.setattr(migrate, "_config", lambda _: config(str(scripts)))
    before = file.read_bytes()
    await restore(database_url, file)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    app = await open_app(database_url)
    assert (await account(app, ALICE)).phrase == "migrated"
    await app.close()


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (Path.unlink, "There is no file"),
        (lambda file: file.write_text("a letter " * 100), "Cannot read .* as a backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "Cannot read .* as a backup"),
        (lambda file: file.write_text(""), "is not a backup"),
        (lambda file: run_sql(file, "UPDATE alembic_version SET version_num = 'x'"), "newer"),
    ],
    ids=["missing", "text", "cut short", "empty", "newer"],
)
async def test_a_bad_backup_creates_no_database(file, tmp_path, spoil, message):
    source = f"sqlite:///{tmp_path}/source.db"
    await (await open_app(source)).close()
    await backup(source, file)
    spoil(file)
    with pytest.raises((Refusal, SetupError), match=message):
        await restore(f"sqlite:///{tmp_path}/new.db", file)
    assert not (tmp_path / "new.db").exists()


async def test_another_programs_database_is_not_restored_into(file, saved, tmp_path):
    run_sql(theirs := tmp_path / "theirs.db", "CREATE TABLE recipes (name)")
    before = theirs.read_bytes()
    with pytest.raises(Refusal, match="not empty"):
        await restore(f"sqlite:///{theirs}", file)
    assert theirs.read_bytes() == before


async def test_a_backup_with_a_damaged_page_is_blamed_and_creates_no_database(
    file, saved, tmp_path
):
    with closing(sqlite3.connect(file)) as connection:
        root = "SELECT rootpage FROM sqlite_master WHERE name = 'ledger'"
        (page,) = connection.execute(root).fetchone()
    with file.open("rb+") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"\xff" * 4096)
    with pytest.raises(Refusal, match=r"monday.* is damaged. Try another"):
        await restore(f"sqlite:///{tmp_path}/new.db", file)
    assert not (tmp_path / "new.db").exists()
