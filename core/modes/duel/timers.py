"""Ending duels that nobody is looking at, and clearing away spent limits."""

from core.modes.duel import pairs
from core.modes.duel.schema import DUE
from core.modes.duel.use_cases import catch_up
from core.runtime.use_cases import write

TIMERS = {DUE: catch_up, pairs.EXPIRY: write(pairs.expire)}
