"""Building leaderboards from their definitions, so that a new one ranks existing players too."""

import logging

from core.rankings.definition import Leaderboard, all_leaderboards
from core.runtime.app import App
from core.runtime.progress import Progress, silent
from core.runtime.use_cases import write
from core.storage.properties import Property, get_property
from core.storage.transactions import Writer

log = logging.getLogger(__name__)


async def rebuild(app: App, *, only_new: bool = False, progress: Progress = silent) -> None:
    """Rebuild every leaderboard, or only those whose version has never been built."""
    for done, leaderboard in enumerate(all_leaderboards().values()):
        progress("Rebuilding leaderboards", done, len(all_leaderboards()))
        await _rebuild(app, leaderboard, only_new)


@write
def _rebuild(tx: Writer, leaderboard: Leaderboard, only_new: bool) -> None:
    built = Property(f"leaderboard:{leaderboard.name}", str(leaderboard.version))
    if not only_new or get_property(tx, built.name) != built.value:
        log.info("Building the %s leaderboard", leaderboard.name)
        tx.put(built)
        leaderboard.rebuild(tx)
