"""The part of grading that runs in the worker, kept apart from the database code."""

import time
import traceback
from collections.abc import Callable, Sequence
from typing import TypeAlias

# A topic's `cost`, with the position and the move to call it on.
CostRequest: TypeAlias = tuple[Callable[[str, str], float], str, str]

# A job stops after this long, since a review may be waiting behind it.
JOB_SECONDS = 0.05


def cost_some(requests: Sequence[CostRequest]) -> list[float | str]:
    """The costs of the first few moves. One that fails gives its traceback instead."""
    costs: list[float | str] = []
    end = time.monotonic() + JOB_SECONDS
    for cost, position, move in requests:
        try:
            costs.append(cost(position, move))
        except ImportError:  # The machine is at fault, so the game can be graded later.
            raise
        except Exception:
            costs.append(traceback.format_exc())
        if time.monotonic() > end:
            break
    return costs
