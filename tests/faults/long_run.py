"""Running a simulated crowd at length, and saying what came of it."""

import os
import tempfile
import time
import traceback
from collections import Counter
from dataclasses import dataclass

from core.feature_list import open_app
from core.operator.audit import audit
from tests.support import Clock

PROGRESS_EVERY = 60  # seconds


@dataclass
class Run:
    done: Counter  # actions, by kind
    seen: Counter  # what they led to
    differences: int  # A crowd stops at its first, after which the model is of no use.
    report: object  # the audit's
    seconds: float
    cpu_seconds: float

    @property
    def is_sound(self):
        return not (self.differences or self.report.problem_count)


async def long_run(make_crowd, database_url, actions, seconds):
    """Play until either limit is reached, and audit."""
    started, cpu_before, differences = time.monotonic(), _cpu_seconds(), 0
    next_progress = PROGRESS_EVERY

    def may_go_on():
        nonlocal next_progress
        elapsed = time.monotonic() - started
        if elapsed >= next_progress:
            next_progress += PROGRESS_EVERY
            print(f"{crowd.done.total():,} actions in {elapsed:.0f} s", flush=True)
        return elapsed < seconds

    with tempfile.TemporaryDirectory() as folder:
        clock = Clock()
        app = await open_app(database_url or f"sqlite:///{folder}/simulation.db", clock=clock)
        app.worker.time_limit = 120  # On a busy machine, a slow coach is no difference.
        crowd = make_crowd(app, clock)
        try:
            report = await crowd.run(actions, may_go_on)
        except AssertionError:
            traceback.print_exc()
            differences, report = 1, await audit(app)
        finally:
            await app.close()
    times = time.monotonic() - started, _cpu_seconds() - cpu_before
    return Run(crowd.done, +crowd.seen, differences, report, *times)


def summary(runs):
    """`runs` holds each crowd's run by its title."""
    lines = []
    for title, run in runs.items():
        lines += ["", f"{title}: {_totals([run])}", "  Actions", *_counts(run.done)]
        lines += ["  What they led to", *_counts(run.seen)]
        lines += [f"  Audit: {problem}" for problem in run.report.problems]
    return "\n".join([*lines, "", f"In all: {_totals(runs.values())}"])


def _counts(counter):
    return [f"{count:>12,}  {name.replace('_', ' ')}" for name, count in sorted(counter.items())]


def _totals(runs):
    return (
        f"{sum(run.done.total() for run in runs):,} actions, "
        f"{sum(run.differences for run in runs)} differences from the model, "
        f"{sum(run.report.problem_count for run in runs)} audit problems "
        f"in {sum(run.report.games for run in runs):,} games, "
        f"{sum(run.seconds for run in runs):.0f} s "
        f"({sum(run.cpu_seconds for run in runs):.0f} s of CPU)"
    )


def _cpu_seconds():
    """With that of the coach's processes, once they have ended."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system
