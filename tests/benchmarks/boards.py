"""Leaderboards and profiles among a million players, timed from the command to its answer."""

import asyncio
import statistics

from core.storage.boards import Board
from tests.benchmarks import report
from tests.benchmarks.population import (
    LAST_PLACED,
    SERVER_SHARE,
    VETERAN,
    VETERAN_ROUNDS,
    populated,
    user_id,
)
from tests.benchmarks.stage import running
from tests.loopback import DM

PLAYERS = 1_000_000
LIMIT = 0.1
REPEATS = 9
READERS = 4
MOVES = 300


def person(stage, number):
    return stage.discord.user(f"player{number}", id=user_id(number))


async def _time(label, user, command, shows, **options):
    answers = [await user.slash(command, **options) for _ in range(REPEATS)]
    assert all(shows in answer.message.text for answer in answers), answers[0].message
    times = [answer.answered_after for answer in answers]
    report.within(f"{label} (worst {report.ms(max(times))})", statistics.median(times), LIMIT)


async def _moves_beside_readers(stage, reader):
    (player,) = await stage.seat(1)
    alone = [await player.move() for _ in range(MOVES)]
    beside = []

    async def read():
        while len(beside) < MOVES:
            await reader.slash("leaderboard", scope="global")

    async def play():
        while len(beside) < MOVES:
            beside.append(await player.move())

    await asyncio.gather(play(), *(read() for _ in range(READERS)))
    report.note("A move with nobody reading, median", report.ms(statistics.median(alone)))
    label = f"A move while {READERS} read the global board"
    report.note(f"{label}, median", report.ms(statistics.median(beside)))
    report.within(f"{label}, worst", max(beside), LIMIT)


async def run(folder):
    report.heading(
        f"Boards: {PLAYERS:,} players, {PLAYERS // SERVER_SHARE:,} in the server, "
        f"median of {REPEATS}"
    )
    async with running(folder, await populated(folder, PLAYERS)) as stage:
        veteran, last = person(stage, 0), person(stage, SERVER_SHARE)
        assert (veteran.id, last.id) == (VETERAN, LAST_PLACED)
        first = await last.slash("leaderboard", board="daily")
        report.note(
            "The day's first daily board, which works out par", report.ms(first.answered_after)
        )
        for scope in ("server", "global"):
            for board in Board:
                label = f"{board}, {scope}, caller last"
                await _time(label, last, "leaderboard", "Your rank", board=board, scope=scope)
        typical = person(stage, 2 * SERVER_SHARE)
        await _time(
            "bankroll, global, any caller", typical, "leaderboard", "Your rank", scope="global"
        )
        rounds = f"{VETERAN_ROUNDS:,} rounds"
        await _time(f"Profile of {rounds}, server", veteran, "profile", rounds)
        await _time(f"Profile of {rounds}, DM", veteran.at(DM), "profile", rounds)
        await _moves_beside_readers(stage, last)
