"""The memory of the bot and its child processes over a long run of mixed play."""

import asyncio
import itertools

from tests.benchmarks import report, usage
from tests.benchmarks.coach import play_round, play_solitaire
from tests.benchmarks.stage import running

INTERACTIONS = 100_000
SAMPLES = 10
PLAYERS = 100
SETTLED = 2  # The samples up to this one see caches fill.
LIMIT, GROWTH_LIMIT = 200, 5  # MB
LOCALES = ("en-US", "de", "es-ES", "fr", "pt-BR")


async def _look_around(user):
    """Everything but plain moves, so that the coach, the readers and the pop-ups are in use."""
    await user.press(await play_solitaire(user, hints=[]), "Review")
    await user.press(await play_round(user, hints=[]), "Review")
    opener = await user.press((await user.slash("21")).message, "Other…")
    await user.submit(opener, "1")
    for command in ("leaderboard", "profile", "history", "bankroll", "daily", "drill", "help"):
        await user.slash(command)


async def _stretch(stage, count):
    """At least `count` interactions, all from people whom the bot has not seen before."""
    seen = stage.discord.interactions
    seen.clear()
    await _look_around(stage.discord.user("visitor"))
    for locale in LOCALES:
        await stage.discord.user("traveller", locale=locale).slash("help")
    players = await stage.seat(PLAYERS)
    made = itertools.count(len(seen))
    await asyncio.gather(*(player.move_until(lambda: next(made) >= count) for player in players))


def _together(sample):
    return usage.Memory(*map(sum, zip(*sample.values(), strict=True)))


async def run(folder):
    report.heading(f"Memory: {INTERACTIONS:,} interactions, highest of {SAMPLES} samples")
    samples = []
    async with running(folder) as stage:  # a first start, which also loads Alembic
        at_first_start = usage.memory(stage.bot.pid).rss
        for _ in range(SAMPLES):
            await _stretch(stage, INTERACTIONS // SAMPLES)
            family = usage.family(stage.bot.pid)
            samples.append({role: usage.memory(pid) for role, pid in family.items()})
        peaks = sum(map(usage.peak_rss, family.values()))
    async with running(folder, stage.database) as restarted:
        saved = at_first_start - usage.memory(restarted.bot.pid).rss

    for role in samples[-1]:
        rss, pss = map(max, zip(*(sample[role] for sample in samples), strict=True))
        report.note(f"{role.capitalize()}, RSS (PSS {pss:.0f} MB)", f"{rss:.0f} MB")
    totals = [_together(sample) for sample in samples]
    for name, peak in zip(("RSS", "PSS"), map(max, zip(*totals, strict=True)), strict=True):
        report.check(f"Together, {name}", f"{peak:.0f} MB", f"at most {LIMIT} MB", peak <= LIMIT)
    report.note("Each process's peak, even during a job, added up", f"{peaks:.0f} MB")
    report.note("Less after a start with nothing to migrate, RSS", f"{saved:.0f} MB")
    growth = totals[-1].rss - totals[SETTLED - 1].rss
    label = f"Growth in RSS after the first {INTERACTIONS * SETTLED // SAMPLES:,}"
    report.check(label, f"{growth:+.1f} MB", f"at most {GROWTH_LIMIT} MB", growth <= GROWTH_LIMIT)
    print(f"  RSS at each sample: {' '.join(f'{total.rss:.1f}' for total in totals)}")
