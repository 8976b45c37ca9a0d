"""A timer for each mode whose games have a deadline."""

from core.modes.contract import all_modes
from core.runtime.use_cases import write

TIMERS = {
    mode.deadline_timer: write(mode.pass_deadline) for mode in all_modes() if mode.has_deadline
}
