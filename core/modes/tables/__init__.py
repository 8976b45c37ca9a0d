"""The Game of 21 for up to seven players against one dealer."""

from core.modes.tables.mode import CUT_SHORT, MODE, TableView, export, forget, report_cut_short
from core.modes.tables.schema import table_lobbies, table_rounds, table_turns
from core.modes.tables.state import Seated, TableState, Total
from core.modes.tables.upkeep import look, mark_shown, pass_deadline, resume, show_in, withdraw
from core.modes.tables.use_cases import (
    TableFunds,
    deal,
    host,
    join,
    leave,
    play,
    play_again,
    rebuy,
    table_funds,
)
from core.play.features import Feature

__all__ = [
    "FEATURE",
    "MODE",
    "Seated",
    "TableFunds",
    "TableState",
    "TableView",
    "Total",
    "deal",
    "host",
    "join",
    "leave",
    "look",
    "mark_shown",
    "pass_deadline",
    "play",
    "play_again",
    "rebuy",
    "resume",
    "show_in",
    "table_funds",
    "withdraw",
]

FEATURE = Feature(
    "tables",
    modes=[MODE],
    tables=[table_rounds, table_lobbies, table_turns],
    timers={CUT_SHORT: report_cut_short},
    export=export,
    forget=forget,
)
