import subprocess
import sys

import pytest

from core.days import DAY
from core.feature_list import open_app
from core.operator.backup import restore
from core.operator.daily_backups import RETRY_AFTER, DailyBackups
from core.storage.snapshots import draft_in
from tests.faults.scenes import a_bit_of_everything, assert_sound
from tests.support import dump


@pytest.fixture
async def app(tmp_path, clock):
    opened = await open_app(f"sqlite:///{tmp_path}/bot.db", clock=clock)
    yield opened
    await opened.close()


def keep_backups(app, kept):
    return DailyBackups(app, kept).keep()


async def test_a_daily_backup_restores_and_passes_the_audit(app, tmp_path, clock):
    await a_bit_of_everything(app)
    await keep_backups(app, 7)
    url = f"sqlite:///{tmp_path}/restored.db"
    await restore(url, tmp_path / "bot.db.backups" / "2030-06-01.db", keep_secrets=True)
    restored = await open_app(url, clock=clock)
    assert await dump(restored) == await dump(app)
    await assert_sound(restored)
    await restored.close()


async def test_there_is_one_a_day_and_the_newest_are_kept(app, tmp_path, clock):
    folder = tmp_path / "bot.db.backups"
    folder.mkdir()
    (folder / "mine.db").touch()
    for _ in range(4):
        assert await keep_backups(app, 2) == await keep_backups(app, 2) == clock() + 16 * 3600
        clock.advance(DAY)
    assert sorted(each.stem for each in folder.iterdir()) == ["2030-06-03", "2030-06-04", "mine"]


async def test_they_can_be_turned_off(app, tmp_path):
    assert await keep_backups(app, 0) is None
    assert not (tmp_path / "bot.db.backups").exists()


async def test_a_failure_is_logged_and_tried_again_later(app, tmp_path, clock, caplog):
    (tmp_path / "bot.db.backups").touch()
    assert await keep_backups(app, 7) == clock() + RETRY_AFTER
    assert "daily backup" in caplog.text


KILLED = """
import os, pathlib, sys
from core.storage.snapshots import draft_in
folder = pathlib.Path(sys.argv[1])
with draft_in(folder) as by_hand, draft_in(folder / "bot.db.backups") as daily:
    by_hand.touch(), daily.touch(), os._exit(0)
"""


@pytest.mark.parametrize("kept", [0, 7])
async def test_drafts_left_by_a_kill_are_removed_but_not_one_in_use(app, tmp_path, kept):
    (tmp_path / "bot.db.backups").mkdir()
    subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=True)
    assert len(list(tmp_path.rglob("draft.db"))) == 2
    with draft_in(tmp_path) as in_use:
        in_use.touch()
        await keep_backups(app, kept)
        assert list(tmp_path.rglob("draft.db")) == [in_use]
