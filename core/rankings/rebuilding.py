"""Working the standings out again, a few players at a time so that play goes on in between."""

import logging
import time
from collections.abc import Collection
from functools import partial

import sqlalchemy as sa

from core.rankings.leaderboards import Leaderboard, all_leaderboards
from core.runtime.app import App, Progress, read, silent, write, yield_to_writers
from core.runtime.findings import count_rows
from core.runtime.installation import Property, get_property
from core.runtime.timers import cancel_timer, together_or_apart
from core.storage.schema import players, standings
from core.storage.transactions import Reader, Writer

log = logging.getLogger(__name__)

ALONE = "leaderboards.player"  # a timer, whose subject is a player who could not be ranked
STEP = 1000  # players


def is_built(tx: Reader, leaderboard: Leaderboard) -> bool:
    mark = _built_mark(leaderboard)
    return get_property(tx, mark.name) == mark.value


async def rebuild(app: App, progress: Progress = silent) -> list[int]:
    """Every leaderboard. Returns the players who were set aside."""
    await _drop_strays(app)
    return await _build(app, all_leaderboards(app).values(), progress, is_beside_play=True)


async def build_new(app: App) -> None:
    if new := await _unbuilt(app):
        log.info("Building the leaderboards: %s", ", ".join(each.name for each in new))
        await _build(app, new)


async def rebuild_dated(app: App) -> None:
    """Call this after the clock is corrected: these may have been built for the wrong day."""
    await _build(app, [each for each in all_leaderboards(app).values() if each.days])


async def rebuild_player(app: App, user_id: int) -> None:
    await _rebuild_some(app, all_leaderboards(app).values(), [user_id])
    await write(cancel_timer)(app, ALONE, user_id)


async def _build(
    app: App,
    leaderboards: Collection[Leaderboard],
    progress: Progress = silent,
    *,
    is_beside_play: bool = False,
) -> list[int]:
    set_aside, done, last, total = [], 0, 0, await read(count_rows)(app, players)
    while ids := await _players_after(app, last):
        progress("Rebuilding leaderboards", done, total)
        started = time.monotonic()
        together = partial(_rebuild_some, leaderboards=leaderboards, user_ids=ids)
        set_aside += await together_or_apart(app, together, ALONE, rebuild_player, ids)
        done, last = done + len(ids), ids[-1]
        if is_beside_play:
            await yield_to_writers(started)
    await _mark_built(app, leaderboards)
    return set_aside


@read
def _unbuilt(tx: Reader) -> list[Leaderboard]:
    return [each for each in all_leaderboards(tx).values() if not is_built(tx, each)]


@read
def _players_after(tx: Reader, user_id: int) -> list[int]:
    ids = sa.select(players.c.user_id).order_by(players.c.user_id)
    return list(tx.query(ids.where(players.c.user_id > user_id).limit(STEP)).scalars())


@write
def _rebuild_some(tx: Writer, leaderboards: Collection[Leaderboard], user_ids: list[int]) -> None:
    theirs = sa.select(players.c.user_id).where(players.c.user_id.in_(user_ids))
    tx.execute(theirs.order_by(players.c.user_id).with_for_update()).all()
    for leaderboard in leaderboards:
        leaderboard.rebuild(tx, user_ids)


@write
def _drop_strays(tx: Writer) -> None:
    """The sqlite3 shell ignores foreign keys, so it can delete a player and leave these."""
    tx.execute(
        standings.delete().where(~sa.exists().where(players.c.user_id == standings.c.user_id))
    )


@write
def _mark_built(tx: Writer, leaderboards: Collection[Leaderboard]) -> None:
    for leaderboard in leaderboards:
        tx.put(_built_mark(leaderboard))


def _built_mark(leaderboard: Leaderboard) -> Property:
    return Property(f"leaderboard:{leaderboard.name}", str(leaderboard.version))
