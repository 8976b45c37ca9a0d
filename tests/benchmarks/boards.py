"""Leaderboards and profiles among a million players, timed from the command to its answer."""

import asyncio
import statistics

from bot.feature_list import FEATURES
from core.storage.engine import READERS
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
MOVES = 300


def person(stage, number):
    return stage.discord.user(f"player{number}", id=user_id(number))


async def _time(label, user, command, shows, **options):
    answers = [await user.slash(command, **options) for _ in range(REPEATS)]
    assert all(shows in answer.message.text for answer in answers), answers[0].message
    times = [answer.answered_after for answer in answers]
    report.within(f"{label} (worst {report.ms(max(times))})", statistics.median(times), LIMIT)


async def _moves_beside(player, reader, readers):
    """Time a player's moves while the dearest board is asked for without a pause."""
    times = []

    async def read():
        while len(times) < MOVES:
            await reader.slash("leaderboard", scope="global")

    async def play():
        while len(times) < MOVES:
            times.append(await player.move())

    await asyncio.gather(play(), *(read() for _ in range(readers)))
    median = report.ms(statistics.median(times))
    report.within(f"Worst move beside {readers} readers (median {median})", max(times), LIMIT)


async def run(folder):
    report.heading(
        f"Boards: {PLAYERS:,} players, {PLAYERS // SERVER_SHARE:,} in the server, "
        f"median of {REPEATS}"
    )
    async with running(folder, await populated(folder, PLAYERS)) as stage:
        veteran, last = person(stage, 0), person(stage, SERVER_SHARE)
        assert (veteran.id, last.id) == (VETERAN, LAST_PLACED)
        for scope in ("server", "global"):
            for board in FEATURES.leaderboards:
                label = f"{board}, {scope}, caller last"
                await _time(label, last, "leaderboard", "Your rank", board=board, scope=scope)
        typical = person(stage, 2 * SERVER_SHARE)
        await _time(
            "bankroll, global, any caller", typical, "leaderboard", "Your rank", scope="global"
        )
        rounds = f"{VETERAN_ROUNDS:,} rounds"
        await _time(f"Profile of {rounds}, server", veteran, "profile", rounds)
        await _time(f"Profile of {rounds}, DM", veteran.at(DM), "profile", rounds)
        (player,) = await stage.seat(1)
        for readers in (0, 1, READERS):
            await _moves_beside(player, last, readers)
