"""Clearing away a day's standings once the leaderboard no longer shows them."""

from core.modes.daily.leaderboards import DAILY
from core.modes.daily.weekly import clear_old_weeks
from core.runtime.use_cases import write
from core.storage.schema import standings
from core.storage.timers import cancel_timer
from core.storage.transactions import Writer

CLEAR = "daily.clear"


@write
def _clear(tx: Writer, day: int) -> None:
    tx.execute(standings.delete().filter_by(board=DAILY.key(day)))
    clear_old_weeks(tx)
    cancel_timer(tx, CLEAR, day)


TIMERS = {CLEAR: _clear}
