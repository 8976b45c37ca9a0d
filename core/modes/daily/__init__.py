"""One Solitaire deal for each UTC day, the same for everyone."""

from core.modes.daily.sharing import Result, share, unshare
from core.modes.daily.use_cases import Today, is_attempt_used, par, start

__all__ = ["Result", "Today", "is_attempt_used", "par", "share", "start", "unshare"]
