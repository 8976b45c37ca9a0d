"""Moves a second, beside a bot that only sends the same messages."""

import asyncio
import json
import os
import statistics
import time
from dataclasses import dataclass

from tests.benchmarks import report, usage
from tests.benchmarks.stage import running

PLAYERS = 100
WARM_UP = 2  # seconds
SECONDS = 6
TURNS = 3
FLOOR, AIM = 0.2, 0.6


@dataclass
class Turn:
    moves: int
    seconds: float
    cpu: dict[str, float]  # seconds, by process

    @property
    def rate(self):
        return self.moves / self.seconds


def _cpu(stage):
    processes = usage.family(stage.bot.pid) | {"fake Discord": os.getpid()}
    return {role: usage.cpu_seconds(pid) for role, pid in processes.items()}


async def _turn(stage, players, seconds):
    before, start = _cpu(stage), time.perf_counter()
    times = await asyncio.gather(
        *(player.move_until(lambda: time.perf_counter() > start + seconds) for player in players)
    )
    elapsed = time.perf_counter() - start
    spent = {role: cpu - before.get(role, 0) for role, cpu in _cpu(stage).items()}
    return Turn(sum(map(len, times)), elapsed, spent)


async def _record_round(stage, file):
    (player,) = await stage.seat(1)
    dealt = player.message
    await player.move()
    file.write_text(json.dumps([dealt.data, player.message.data]))


def _per_move(turns, role):
    return sum(turn.cpu[role] for turn in turns) / sum(turn.moves for turn in turns)


def _describe(name, turns, roles):
    rates = [turn.rate for turn in turns]
    spread = f"{min(rates):,.0f} to {max(rates):,.0f}"
    report.note(f"{name}: moves a second ({spread})", f"{statistics.median(rates):,.0f}")
    for role in roles:
        load = sum(turn.cpu[role] for turn in turns) / sum(turn.seconds for turn in turns)
        label = f"  CPU a move, {role} ({load:.0%} of a core)"
        report.note(label, report.ms(_per_move(turns, role)))


async def run(folder):
    report.heading(f"Throughput: {PLAYERS} players, median of {TURNS} turns of {SECONDS} s each")
    messages = folder / "messages.json"
    ours, theirs, waiting, catching_up = [], [], [], []
    async with running(folder) as real:
        await _record_round(real, messages)
        async with running(folder, script=("baseline_bot.py", str(messages))) as bare:
            crowd, bare_crowd = await real.seat(PLAYERS), await bare.seat(PLAYERS)
            await _turn(real, crowd, WARM_UP)
            await _turn(bare, bare_crowd, WARM_UP)
            await real.graded()
            # By turns, so that a change in the machine's speed falls on both.
            for _ in range(TURNS):
                ours.append(await _turn(real, crowd, SECONDS))
                waiting.append(real.ungraded())
                catching_up.append(await real.graded())
                theirs.append(await _turn(bare, bare_crowd, SECONDS))

    _describe("Twenty-One", ours, ("bot", "coach worker", "fake Discord"))
    _describe("Baseline", theirs, ("bot", "fake Discord"))
    ratio = statistics.median(t.rate for t in ours) / statistics.median(t.rate for t in theirs)
    report.check(
        "Share of the baseline's moves", f"{ratio:.2f}", f"at least {FLOOR}", ratio >= FLOOR
    )
    report.note(f"  Share of the way to the aim of {AIM}", f"{ratio / AIM:.0%}")
    # A slow fake server would hold the baseline back and flatter the share above, but not this.
    by_cpu = _per_move(theirs, "bot") / _per_move(ours, "bot")
    report.check(
        "The same, by each bot's CPU a move", f"{by_cpu:.2f}", f"at least {FLOOR}", by_cpu >= FLOOR
    )
    rounds = sum(turn.moves for turn in ours) / 2
    report.note("Rounds not yet graded when play stopped", f"{sum(waiting) / rounds:.0%}")
    report.note("Time for grading to catch up, worst", f"{max(catching_up):.1f} s")
