"""Moves a second, beside a bot that only sends the same messages."""

import asyncio
import os
import statistics
import time
from dataclasses import dataclass

from tests.benchmarks import report, usage
from tests.benchmarks.stage import baseline_of, running

PLAYERS = 100
WARM_UP = 2  # seconds
SECONDS = 6
TURNS = 8  # A shared machine can halve its speed for seconds at a time.
FLOOR, AIM = 0.4, 0.6


@dataclass
class Turn:
    moves: int
    seconds: float
    cpu: dict[str, float]  # seconds, by process, grading included
    ungraded: int  # rounds, when play stopped
    catching_up: float  # seconds


def _cpu(stage):
    processes = usage.family(stage.bot.pid) | {"fake Discord": os.getpid()}
    return {role: usage.cpu_seconds(pid) for role, pid in processes.items()}


async def _turn(stage, players, seconds):
    before, start = _cpu(stage), time.perf_counter()
    times = await asyncio.gather(
        *(player.move_until(lambda: time.perf_counter() > start + seconds) for player in players)
    )
    elapsed = time.perf_counter() - start
    grading = (stage.ungraded(), await stage.graded()) if stage.database.exists() else (0, 0)
    spent = {role: cpu - before.get(role, 0) for role, cpu in _cpu(stage).items()}
    return Turn(sum(map(len, times)), elapsed, spent, *grading)


def _per_move(turns, role):
    return sum(turn.cpu[role] for turn in turns) / sum(turn.moves for turn in turns)


def _describe(name, turns, roles):
    """Print one bot's figures, and return its mean moves a second."""
    rates = [turn.moves / turn.seconds for turn in turns]
    spread = f"{min(rates):,.0f} to {max(rates):,.0f}"
    report.note(f"{name}: moves a second ({spread})", f"{statistics.mean(rates):,.0f}")
    for role in roles:
        report.note(f"  CPU a move, {role}", f"{_per_move(turns, role) * 1000:.2f} ms")
    return statistics.mean(rates)


def _check_share(label, share):
    report.check(label, f"{share:.2f}", f"at least {FLOOR}", share >= FLOOR)


async def run(folder):
    report.heading(f"Throughput: {PLAYERS} players, mean of {TURNS} turns of {SECONDS} s each")
    ours, theirs = [], []
    async with running(folder) as real, baseline_of(real, folder) as bare:
        crowd, bare_crowd = await real.seat(PLAYERS), await bare.seat(PLAYERS)
        await _turn(real, crowd, WARM_UP)
        await _turn(bare, bare_crowd, WARM_UP)
        # By turns, so that a change in the machine's speed falls on both.
        for _ in range(TURNS):
            ours.append(await _turn(real, crowd, SECONDS))
            theirs.append(await _turn(bare, bare_crowd, SECONDS))

    rate = _describe("Twenty-One", ours, ours[-1].cpu)
    bare_rate = _describe("Baseline", theirs, theirs[-1].cpu)
    # Near 100%, it is the baseline that sets its own pace, and not the fake Discord.
    busy = sum(turn.cpu["bot"] for turn in theirs) / sum(turn.seconds for turn in theirs)
    report.note("  Share of the time that the baseline was busy", f"{busy:.0%}")
    _check_share(f"Share of the baseline's moves (the aim is {AIM})", rate / bare_rate)
    by_cpu = _per_move(theirs, "bot") / _per_move(ours, "bot")
    _check_share("The same, by each bot's CPU a move", by_cpu)

    rounds = sum(turn.moves for turn in ours) / 2
    behind = sum(turn.ungraded for turn in ours) / rounds
    report.note("Rounds not yet graded when play stopped", f"{behind:.0%}")
    worst = max(turn.catching_up for turn in ours)
    report.note("Time for grading to catch up, worst", f"{worst:.1f} s")
