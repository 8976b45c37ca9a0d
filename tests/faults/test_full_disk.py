"""Backups, restores and upgrades on a disk that fills at one point after another.

The disk is imitated. Where a user may mount one, the last test runs the others on a real one.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from core.days import DAY
from core.errors import SetupError
from core.feature_list import open_app
from core.operator.backup import backup, restore
from core.operator.daily_backups import DailyBackups
from core.operator.existing import contents_of
from core.storage import snapshots
from core.storage.engine import file_url
from tests.faults.disks import MB, imitated_disk, real_disk
from tests.faults.scenes import a_bit_of_everything, assert_sound, on_sqlite
from tests.released.databases import RELEASES, load_sqlite
from tests.support import ALICE, dump, hold_a_round

IS_REAL = bool(os.environ.get("TEST_REAL_DISK"))
PLENTY = 60 * MB
FULL = r"The disk is full.* \d+ MB"


@pytest.fixture
def disk(tmp_path, monkeypatch):
    (folder := tmp_path / "disk").mkdir()
    with real_disk(folder) if IS_REAL else imitated_disk(folder, monkeypatch) as disk:
        yield disk


@pytest.fixture
async def live(disk, clock):
    """A bot whose database is on the disk, and takes a little over 5 MB."""
    opened = await open_app(f"sqlite:///{disk.folder}/bot.db", clock=clock)
    await a_bit_of_everything(opened)
    pad(disk.folder / "bot.db", 5 * MB)
    yield opened
    await opened.close()


def pad(file, size):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
            "INSERT INTO properties (name, value) SELECT 'pad' || i, hex(zeroblob(500)) FROM n",
            [size // 1000],
        )
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def names(folder):
    """All but the disk's filler, and the files that go with a database."""
    found = (each.name for each in folder.iterdir())
    return sorted(each for each in found if not each.endswith(("filler", "-wal", "-shm", ".lock")))


def contents(file):
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return list(connection.iterdump())


def assert_private(file):
    assert os.name != "posix" or file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("kept", [2, 7])
async def test_daily_backups_rotate_early_on_a_small_disk(live, disk, clock, kept, caplog):
    """Two backups fit beside the room that play needs, but not a third."""
    disk.leave(33 * MB)
    backups, folder = DailyBackups(live, kept), disk.folder / "bot.db.backups"
    for _ in range(4):
        await backups.keep()
        assert backups.problem is None
        await hold_a_round(live, ALICE, "1")
        clock.advance(DAY)
    assert names(folder) == ["2030-06-03.db", "2030-06-04.db"]
    assert caplog.text.count("early, as the disk is nearly full") == 2
    assert all(contents(file) for file in folder.iterdir())


@pytest.mark.parametrize("free", [1 * MB, 4 * MB, 6 * MB, 22 * MB])
async def test_a_daily_backup_that_would_crowd_out_play_is_skipped(live, disk, clock, free, caplog):
    backups, folder = DailyBackups(live, kept=1), disk.folder / "bot.db.backups"
    await backups.keep()
    clock.advance(DAY)
    disk.leave(free)
    await backups.keep()
    assert names(folder) == ["2030-06-01.db"]
    assert "disk is full" in backups.problem
    assert "MB" in caplog.text
    await hold_a_round(live, ALICE, "1")
    await assert_sound(live)

    disk.leave(PLENTY)
    await backups.keep()
    assert (names(folder), backups.problem) == (["2030-06-02.db"], None)


async def test_old_backups_give_way_to_play_but_not_in_vain(live, disk, clock):
    backups, folder = DailyBackups(live, kept=7), disk.folder / "bot.db.backups"
    for _ in range(3):
        clock.advance(DAY)
        await backups.keep()
    disk.leave(1 * MB)
    await backups.keep()
    assert len(names(folder)) == 3
    disk.leave(17 * MB)
    await backups.keep()
    assert names(folder) == ["2030-06-03.db", "2030-06-04.db"]


async def test_a_backup_gives_way_if_the_disk_fills_meanwhile(live, disk, monkeypatch):
    def usage_after_filling(path, usage=shutil.disk_usage):
        if any(file.stat().st_size for file in disk.folder.rglob("draft.db")):
            monkeypatch.setattr(shutil, "disk_usage", usage)
            disk.leave(10 * MB)
        return usage(path)

    monkeypatch.setattr(shutil, "disk_usage", usage_after_filling)
    monkeypatch.setattr(snapshots, "STEPS_BETWEEN_LOOKS", 500)
    with pytest.raises(SetupError, match=FULL):
        await backup(str(live.database.url), disk.folder / "b.db")
    assert names(disk.folder) == ["bot.db"]


@pytest.mark.parametrize("free", [1 * MB, 4 * MB, 6 * MB])
async def test_a_backup_by_hand_leaves_play_its_room(live, disk, free):
    disk.leave(free)
    with pytest.raises(SetupError, match=f"No backup was written.*{FULL}"):
        await backup(str(live.database.url), disk.folder / "b.db")
    assert names(disk.folder) == ["bot.db"]
    await hold_a_round(live, ALICE, "1")
    await assert_sound(live)


async def test_a_backup_to_another_disk_is_whole_or_absent(app, database_url, disk):
    await a_bit_of_everything(app)
    before, file = await dump(app), disk.folder / "b.db"
    for free in (0, 20_000, 50_000, 150_000):
        disk.leave(free)
        with pytest.raises(SetupError, match=r"No backup was written.*The disk is full"):
            await backup(database_url, file)
        assert names(disk.folder) == []
    disk.leave(PLENTY)
    assert (await backup(database_url, file), await dump(app)) == (2, before)


@pytest.mark.parametrize(
    ("release", "is_started"),
    [("0001", False), ("0010", False), ("0010", True)],
    ids=["old backup", "new file", "empty database"],
)
async def test_a_restore_is_whole_or_absent(disk, tmp_path, migrated_file, release, is_started):
    saved = load_sqlite(RELEASES / release / "sqlite.sql", tmp_path / "b.db")
    if release == "0010":
        pad(saved, 1 * MB)
    before, file = saved.read_bytes(), disk.folder / "bot.db"
    if is_started:
        shutil.copy(migrated_file, file)
    for free in (0, 100_000, 700_000) if release == "0010" else (0, 100_000):
        disk.leave(free)
        with pytest.raises(
            SetupError, match=f"Nothing was restored. {FULL if free else 'The disk is full'}"
        ):
            await restore(f"sqlite:///{file}", saved)
        disk.leave(PLENTY)
        assert names(disk.folder) == ["bot.db"] * is_started
        assert (await contents_of(file_url(file))).players == 0
    await restore(f"sqlite:///{file}", saved)
    assert saved.read_bytes() == before
    await assert_opens_sound(file)


async def test_upgrading_again_and_again_leaves_one_whole_private_copy(disk):
    file = load_sqlite(RELEASES / "0001" / "sqlite.sql", disk.folder / "bot.db")
    before, size = contents(file), file.stat().st_size
    for free in (0, size // 2, size + 50_000, size + 50_000, size + 90_000, 40_000):
        disk.leave(free)
        with pytest.raises(SetupError, match=FULL) as caught:
            await open_app(f"sqlite:///{file}")
        assert "DATABASE_URL" not in str(caught.value)
        disk.leave(PLENTY)
        assert names(disk.folder) in (["bot.db"], ["bot.db", "bot.db.schema-0001.bak"])
        assert all(contents(disk.folder / name) == before for name in names(disk.folder))
    assert len(names(disk.folder)) == 2

    disk.leave(int(str(caught.value).split(" MB")[0].split()[-1]) * MB)  # as the message asks
    await assert_opens_sound(file)
    (copy,) = disk.folder.glob("*.bak")
    assert contents(copy) == before
    assert_private(copy)


async def assert_opens_sound(file):
    opened = await open_app(f"sqlite:///{file}")
    try:
        assert (await dump(opened))["players"]
        await assert_sound(opened)
    finally:
        await opened.close()


@on_sqlite
@pytest.mark.skipif(IS_REAL or not shutil.which("unshare"), reason="needs unshare")
def test_the_same_on_a_real_disk(tmp_path):
    mount = ["unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", tmp_path]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("This user may not mount a disk.")
    tests = [sys.executable, "-m", "pytest", "-q", f"--basetemp={tmp_path / 'inner'}", __file__]
    env = os.environ | {"TEST_REAL_DISK": "1"}
    ended = subprocess.run(["unshare", "-rm", *tests], env=env, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout
