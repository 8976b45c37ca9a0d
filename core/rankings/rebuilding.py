"""Building leaderboards from their definitions, so that a new one ranks existing players too."""

import logging

from core.rankings.definition import Leaderboard, all_leaderboards
from core.runtime.app import App
from core.runtime.progress import Progress, silent
from core.runtime.use_cases import write
from core.storage.properties import Property, get_property
from core.storage.transactions import Reader, Writer

log = logging.getLogger(__name__)


def is_built(tx: Reader, leaderboard: Leaderboard) -> bool:
    mark = _built_mark(leaderboard)
    return get_property(tx, mark.name) == mark.value


async def rebuild(app: App, progress: Progress = silent) -> None:
    """One at a time, so that moves can go on in between."""
    leaderboards = all_leaderboards(app).values()
    for done, leaderboard in enumerate(leaderboards):
        progress("Rebuilding leaderboards", done, len(leaderboards))
        await write(_build)(app, leaderboard)


@write
def build_new(tx: Writer) -> None:
    for leaderboard in all_leaderboards(tx).values():
        if not is_built(tx, leaderboard):
            _build(tx, leaderboard)


@write
def rebuild_dated(tx: Writer) -> None:
    """For when the clock has been put right: these may just have been built for the wrong day."""
    for leaderboard in all_leaderboards(tx).values():
        if leaderboard.days:
            _build(tx, leaderboard)


def _build(tx: Writer, leaderboard: Leaderboard) -> None:
    log.debug("Building the %s leaderboard", leaderboard.name)
    tx.put(_built_mark(leaderboard))
    leaderboard.rebuild(tx)


def _built_mark(leaderboard: Leaderboard) -> Property:
    return Property(f"leaderboard:{leaderboard.name}", str(leaderboard.version))
