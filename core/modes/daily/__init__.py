"""One Solitaire deal for each UTC day, the same for everyone."""

from core.modes.daily.use_cases import Result, Today, par, result, start

__all__ = ["Result", "Today", "par", "result", "start"]
