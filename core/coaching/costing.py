"""Grading's side in the worker, which imports no SQLAlchemy: that would cost it 30 MB."""

import time
import traceback
from collections.abc import Callable, Sequence
from typing import TypeAlias

Question: TypeAlias = tuple[Callable[[str, str], float], str, str]  # a topic's `cost`, and its two

# Seconds after which a job takes on no further move, since a review may be waiting behind it.
TURN = 0.05


def cost_some(questions: Sequence[Question]) -> list[float | str]:
    """The costs of the first few moves. One that fails gives its traceback instead."""
    answers: list[float | str] = []
    end = time.monotonic() + TURN
    for cost, position, move in questions:
        try:
            answers.append(cost(position, move))
        except Exception:
            answers.append(traceback.format_exc())
        if time.monotonic() > end:
            break
    return answers
