import asyncio
import os
import signal
import sys
import time

import pytest

from core.cards import Card
from core.runtime.worker import Worker
from core.services.grades import grade_all


@pytest.fixture
async def worker():
    opened = Worker()
    yield opened
    await opened.close()


async def test_a_process_that_dies_is_replaced(worker):
    first = await worker.quick(os.getpid)
    os.kill(first, signal.SIGTERM)
    assert await worker.slow(os.getpid) not in (first, os.getpid())


async def test_a_job_that_ends_the_process_fails_alone(worker):
    with pytest.raises(EOFError):
        await worker.quick(os._exit, 1)
    assert await worker.quick(abs, -21) == 21


async def test_an_error_comes_back_with_its_traceback(worker):
    with pytest.raises(ValueError, match="not a card") as caught:
        await worker.quick(Card.parse, "1X")
    assert "cards.py" in caught.value.__notes__[0]


async def test_a_cancelled_job_or_a_stray_print_never_answers_the_next_job(worker):
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.quick(time.sleep, 0.2), 0.02)
    await worker.quick(print, "noise")
    assert await worker.quick(abs, -21) == 21


async def test_a_site_that_prints_at_start_up_does_no_harm(worker, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('custom site', end='')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert await worker.quick(abs, -21) == 21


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


async def test_grading_loads_no_large_library(worker):
    await worker.slow(grade_all, [])
    loaded = await worker.quick(eval, "set(__import__('sys').modules)")
    assert "core.services.grades" in loaded
    assert not loaded & {"sqlalchemy", "discord", "numpy", "asyncio"}
