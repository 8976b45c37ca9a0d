"""How long work says where it has got to."""

from collections.abc import Callable
from typing import TypeAlias

# The step under way, how much of it is done, and out of how much, if that is known.
Progress: TypeAlias = Callable[[str, int, int | None], None]


def silent(step: str, done: int, total: int | None) -> None:
    """For a caller that shows no progress."""
