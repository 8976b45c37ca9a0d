"""What a worker process does around each job. It imports little, to stay small."""

import os
import pickle
import signal
import traceback
from functools import cache
from typing import Any


def run(job: bytes) -> Any:
    """The job comes pickled, since loading it may import NumPy, which must wait for `_set_up`."""
    _set_up()
    try:
        return pickle.loads(job)()
    except Exception as error:
        error.add_note(f"In the worker process:\n{traceback.format_exc()}")
        raise


@cache
def _set_up() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which ends its workers.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would take every core.
    if hasattr(os, "nice"):
        os.nice(5)
