"""One failure stays small, and timed work costs nothing between deadlines."""

import asyncio
import logging

import pytest
import sqlalchemy as sa

from core.days import DAY
from core.errors import Unavailable
from core.modes import daily, solo21
from core.play.features import timer_handlers
from core.runtime.app import batched_write, write
from core.runtime.scheduler import TICKS_BETWEEN_LOOKS, Scheduler
from core.runtime.timers import RETRY_AFTER, cancel_timer, set_timer
from tests.faults.scenes import tamper
from tests.support import ALICE, BOB, account, player, rows


@pytest.fixture
async def scheduler(app):
    scheduler = Scheduler(app, timer_handlers(app))
    yield scheduler
    await scheduler.stop()


@pytest.fixture
def run_for(scheduler, clock):
    """Let some seconds pass, with a tick for each."""

    async def run(seconds):
        for _ in range(seconds):
            clock.advance(1)
            scheduler.tick()
            await asyncio.gather(*scheduler._running.values())

    return run


@pytest.fixture
def fired(scheduler):
    """The subjects of the `test` timers that have fired."""
    subjects = []

    @write
    def fire(tx, subject):
        cancel_timer(tx, "test", subject)
        return subject

    scheduler.add_timer("test", fire)
    scheduler.listen("test", subjects.append)
    return subjects


@write
def set_for(tx, seconds):
    set_timer(tx, "test", seconds, tx.now + seconds)


async def test_a_mistake_in_sql_fails_alone_and_is_not_called_an_outage(app):
    @batched_write
    def mistaken(tx, caller):
        tx.query(sa.text("SELECT no_such_column FROM players"))

    deals = solo21.deal(app, BOB, "5"), solo21.deal(app, player(1), "5")
    _, failure, _ = await asyncio.gather(
        deals[0], mistaken(app, ALICE), deals[1], return_exceptions=True
    )
    assert isinstance(failure, sa.exc.DBAPIError)
    assert [(await account(app, who)).in_play for who in (BOB, player(1))] == [500, 500]


async def test_a_daily_that_cannot_close_is_logged_once_and_the_rest_go_on(
    app, clock, run_for, caplog
):
    damaged = (await daily.start(app, ALICE)).layout.game_id
    await daily.start(app, BOB)
    await tamper(app, f"UPDATE seats SET day = NULL WHERE game_id = {damaged}")
    clock.advance(DAY)
    await run_for(2 * RETRY_AFTER + 2)
    assert await rows(app, "SELECT id FROM games WHERE state = 'open'") == [(damaged,)]
    assert await rows(app, "SELECT failures FROM timers WHERE subject = :id", id=damaged) == [(3,)]
    (logged,) = [each for each in caplog.records if each.levelno >= logging.WARNING]
    assert (str(damaged) in logged.message, bool(logged.exc_info)) == (True, True)


async def test_an_outage_that_holds_up_many_jobs_is_logged_once(scheduler, run_for, caplog):
    async def fail():
        raise Unavailable("down")

    for name in "abc":
        scheduler.add_job(name, fail)
    await run_for(3)
    assert sorted(scheduler.failing) == ["a", "b", "c"]
    assert caplog.text.count("is held up") == 1


async def test_the_same_fault_in_two_jobs_gets_a_traceback_for_each(scheduler, run_for, caplog):
    async def fail():
        raise KeyError(1)

    for name in "ab":
        scheduler.add_job(name, fail)
    await run_for(3)
    assert caplog.text.count("Traceback") == 2


async def test_timed_work_goes_on_when_the_clock_steps_back(app, clock, run_for, fired):
    await run_for(5)
    clock.advance(-3600)
    await set_for(app, 30)
    await run_for(30)
    assert fired == [30]


async def test_an_idle_database_is_asked_only_at_a_deadline_and_every_ten_minutes(
    app, clock, run_for, fired
):
    await set_for(app, 100)
    await run_for(1)
    start, asked_at = clock(), set()
    for engine in (app.database.reader, app.database.writer):
        sa.event.listen(engine.sync_engine, "checkout", lambda *_: asked_at.add(clock() - start))
    await run_for(2 * TICKS_BETWEEN_LOOKS + 5)
    assert (sorted(asked_at), fired) == ([99, 600, 1200], [100])
