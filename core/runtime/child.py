"""Starting a worker process. This imports little, so that it runs before NumPy is loaded."""

import os
from contextlib import suppress


def set_up() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would take every core.
    if hasattr(os, "nice"):
        os.nice(5)


def load_coach() -> None:
    """So that no job's time goes on it. Without NumPy, the jobs that need none still work."""
    with suppress(ImportError):
        from core.solitaire.coach.search import network

        network()
