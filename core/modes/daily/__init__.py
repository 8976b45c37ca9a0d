"""One Solitaire deal for each UTC day, the same for everyone."""

from core.modes.daily import personal_data
from core.modes.daily.leaderboards import DAILY
from core.modes.daily.mode import MODE
from core.modes.daily.schema import dailies, daily_shares
from core.modes.daily.sharing import Result, share, unshare
from core.modes.daily.timers import CLEAR, PAR, clear_standings, work_out_par
from core.modes.daily.use_cases import Today, is_attempt_used, par, start
from core.modes.daily.weekly import WEEKLY
from core.modes.features import Feature

__all__ = [
    "FEATURE",
    "MODE",
    "Result",
    "Today",
    "is_attempt_used",
    "par",
    "share",
    "start",
    "unshare",
]


FEATURE = Feature(
    "daily",
    modes=[MODE],
    tables=[dailies, daily_shares],
    leaderboards=[DAILY, WEEKLY],
    timers={CLEAR: clear_standings, PAR: work_out_par},
    export=personal_data.export,
)
