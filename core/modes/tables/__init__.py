"""The Game of 21 for up to seven players against one dealer."""

from core.modes.tables.rounds import Seated, TableState
from core.modes.tables.use_cases import (
    deal,
    host,
    join,
    leave,
    look,
    pass_deadline,
    play,
    play_again,
    running,
    show_in,
)

__all__ = [
    "Seated",
    "TableState",
    "deal",
    "host",
    "join",
    "leave",
    "look",
    "pass_deadline",
    "play",
    "play_again",
    "running",
    "show_in",
]
