"""Storage's plain vocabulary, for those who may not import storage."""

from core.storage.boards import ACTIVE_DAYS, GRADES_KEPT, GRADES_NEEDED, Board
from core.storage.rows import Entry, EntryKind, Kind, State

__all__ = [
    "ACTIVE_DAYS",
    "GRADES_KEPT",
    "GRADES_NEEDED",
    "Board",
    "Entry",
    "EntryKind",
    "Kind",
    "State",
]
