"""Setting up a worker process. This imports little, so that it runs before NumPy is loaded."""

import os


def set_up() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would take every core.
    if hasattr(os, "nice"):
        os.nice(5)
