"""The Game of 21 for up to seven players against one dealer."""

from core.modes.tables.state import Seated, TableState, Total
from core.modes.tables.upkeep import look, mark_shown, pass_deadline, resume, show_in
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

__all__ = [
    "Seated",
    "TableFunds",
    "TableState",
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
]
