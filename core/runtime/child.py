"""What a worker process does around each job. It imports little, to stay small."""

import ctypes
import os
import pickle
import signal
import sys
import traceback
from functools import cache
from typing import Any

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def run(job: bytes) -> Any:
    """The job comes pickled, since loading it may import NumPy, which must wait for `_set_up`."""
    _set_up()
    try:
        return pickle.loads(job)()
    except Exception as error:
        error.add_note(f"In the worker process:\n{traceback.format_exc()}")
        raise
    finally:
        _give_back_memory()


@cache
def _set_up() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which ends its workers.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would take every core.
    if hasattr(os, "nice"):
        os.nice(5)


def _give_back_memory() -> None:
    """glibc would keep what a job has freed, which is up to 8 MB after a search or a chart."""
    if trim := getattr(_LIBC, "malloc_trim", None):
        trim(0)
