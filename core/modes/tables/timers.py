"""Telling the bot of a round that a season has ended, whose message nobody's press will redraw."""

from core.modes.tables.mode import CUT_SHORT
from core.runtime.use_cases import write
from core.storage.timers import cancel_timer
from core.storage.transactions import Writer


@write
def report_cut_short(tx: Writer, game_id: int) -> int:
    cancel_timer(tx, CUT_SHORT, game_id)
    return game_id
