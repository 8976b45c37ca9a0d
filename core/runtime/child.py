"""A child process that runs the functions it is sent, one at a time.

multiprocessing would do this too, but it starts a third process and imports the parent's main
script again. Together those cost more than 20 MB.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")

_Answer = tuple[Any, Exception | None]
_GONE = (EOFError, OSError, pickle.UnpicklingError)
_SCRIPT = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as child; child.serve()"
_READY = b"The child is ready.\n"


class Child:
    """Started at first use, and again if it dies. Its methods block, and are for one thread."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """The result of `work`, which must be importable and safe to run twice."""
        result: T
        try:
            result, error = self._exchange((work, args))
        except _GONE:
            result, error = self._exchange((work, args))
        if error:
            raise error
        return result

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:  # Leaving closes the pipes and reaps it.
                process.kill()

    def _exchange(self, job: object) -> _Answer:
        process = self._process = self._process or _start()
        assert process.stdin and process.stdout
        try:
            _send(job, process.stdin)
            answer: _Answer = pickle.load(process.stdout)
        except Exception:
            self.stop()  # Whatever is left in the pipe must not answer the next job.
            raise
        return answer


def _start() -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-c", _SCRIPT, *sys.path],  # so that it imports the same code
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # NumPy would take every core.
        process_group=0,  # Ctrl-C is for the parent, which says when this one stops.
    )
    for line in process.stdout or ():  # A site's own start-up code may print first.
        if line.endswith(_READY):
            break
    return process


def _send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def serve() -> None:
    """The child's side."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows ignores `process_group`.
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(*_GONE):
        sys.stdout.flush()
        answers, sys.stdout = sys.stdout.buffer, sys.stderr
        answers.write(_READY)
        answers.flush()
        while True:
            _send(_answer(*pickle.load(sys.stdin.buffer)), answers)
    os._exit(0)  # The parent has died. A normal exit would complain of the broken pipe.


def _answer(work: Callable[..., object], args: tuple[object, ...]) -> _Answer:
    try:
        return work(*args), None
    except Exception as error:
        error.add_note(f"In the child process:\n{traceback.format_exc()}")
        return None, error
