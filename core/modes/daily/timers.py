"""Clearing away a day's standings once the leaderboard no longer shows them."""

from core.modes.daily.leaderboards import DAILY
from core.runtime.use_cases import write
from core.storage.schema import standings
from core.storage.timers import cancel_timer
from core.storage.transactions import Writer

CLEAR = "daily.clear"


@write
def _clear(tx: Writer, day: int) -> None:
    tx.execute(standings.delete().filter_by(board=DAILY.key(day)))
    cancel_timer(tx, CLEAR, day)


TIMERS = {CLEAR: _clear}
