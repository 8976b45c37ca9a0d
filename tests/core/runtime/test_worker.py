import asyncio
import os
import signal
import sys
import time

import numpy as np
import pytest
from pebble import ProcessExpired

from core.cards import Card
from core.coaching.costing import cost_some
from core.runtime.backlog import CoachBusy
from core.runtime.worker import Worker
from core.twentyone import drills

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal.")


@pytest.fixture
async def worker(monkeypatch):
    monkeypatch.setattr("pebble.CONSTS.term_timeout", 0.1)  # A stopped process ignores SIGTERM.
    opened = Worker(time_limit=60)
    yield opened
    await opened.close()


async def test_the_process_is_spawned_as_on_windows_and_macos(worker):
    assert "spawn_main" in await worker.quick(eval, "str(__import__('sys').orig_argv)")


@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
@pytest.mark.parametrize("pause", [0, 0.3])
async def test_a_process_that_dies_is_replaced(worker, how, pause):
    first = await worker.quick(os.getpid)
    os.kill(first, getattr(signal, how, signal.SIGTERM))
    await asyncio.sleep(pause)  # The pool may or may not have noticed.
    assert await worker.quick(os.getpid) not in (first, os.getpid())


async def test_a_job_that_ends_the_process_fails_alone(worker):
    with pytest.raises(ProcessExpired):
        await worker.quick(os._exit, 1)
    assert await worker.quick(abs, -21) == 21


async def test_an_error_comes_back_with_its_traceback(worker):
    with pytest.raises(ValueError, match="not a card") as caught:
        await worker.quick(Card.parse, "1X")
    assert "cards.py" in str(caught.value.__cause__)


async def test_a_cancelled_job_or_a_stray_print_never_answers_the_next_job(worker):
    pid = await worker.quick(os.getpid)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.quick(time.sleep, 0.5), 0.1)
    await worker.quick(print, "noise")
    assert await worker.quick(os.getpid) == pid


async def test_the_process_imports_from_where_its_parent_does(worker):
    assert await worker.quick(eval, "__import__('sys').path") == sys.path


async def test_closing_drops_the_waiting_jobs_and_ends_the_process(worker):
    pid = await worker.quick(os.getpid)
    jobs = [asyncio.create_task(worker.quick(time.sleep, 0.2)) for _ in range(50)]
    await asyncio.sleep(0)
    await worker.close()
    await asyncio.wait(jobs)
    assert jobs[-1].cancelled()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


async def test_grading_loads_neither_sqlalchemy_nor_discord_py(worker):
    await worker.slow(cost_some, [(drills.cost, "j-kf", "hit")])
    loaded = await worker.slow(eval, "set(__import__('sys').modules)")
    assert "core.coaching.costing" in loaded
    assert not loaded & {"sqlalchemy", "discord"}


@posix_only
@pytest.mark.parametrize("is_busy", [False, True])
async def test_a_process_that_hangs_is_replaced_and_its_caller_refused(
    worker, is_busy, monkeypatch
):
    pid = await worker.quick(os.getpid)
    monkeypatch.setattr("core.runtime.worker.STARTS_PER_JOB", 0)
    worker.time_limit = 0.2
    if not is_busy:
        os.kill(pid, signal.SIGSTOP)
    with pytest.raises(CoachBusy):
        await worker.quick(os.kill, pid, signal.SIGSTOP)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    worker.time_limit = 60
    assert await worker.quick(abs, -21) == 21


@posix_only
async def test_neither_a_quick_job_nor_closing_waits_for_a_slow_job(worker):
    pid = await worker.slow(os.getpid)
    stuck = asyncio.create_task(worker.slow(os.kill, pid, signal.SIGSTOP))
    behind = asyncio.create_task(worker.slow(os.getpid))
    assert await worker.quick(os.getpid) != pid
    assert not stuck.done() and not behind.done()
    await worker.close()
    await asyncio.wait([stuck, behind])
    assert stuck.cancelled() and behind.cancelled()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc.")
async def test_a_process_is_niced_keeps_to_one_thread_and_ignores_ctrl_c(worker):
    assert await worker.quick(np.dot, np.ones(21), np.ones(21)) == 21
    pid = await worker.quick(os.getpid)
    os.kill(pid, signal.SIGINT)
    assert await worker.quick(os.listdir, "/proc/self/task") == [str(pid)]
    assert await worker.quick(os.nice, 0) == min(os.nice(0) + 5, 19)


async def test_a_slow_machine_is_given_time_to_start_and_to_think(worker, tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text("import time; time.sleep(1); raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("core.runtime.worker.STARTS_PER_JOB", 60)
    worker.time_limit = 0.1
    await worker.quick(time.sleep, 0.3)
    await worker.quick(time.sleep, 0.3)
    assert await worker.quick(abs, -21) == 21
