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
from pathlib import Path
from typing import IO, Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")

_Answer = tuple[Any, Exception | None]
_GONE = (EOFError, OSError, pickle.UnpicklingError)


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
        process = self._process = self._process or subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],  # so that it imports this very copy of `core`
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # NumPy would take every core.
            process_group=0,  # Ctrl-C is for the parent, which says when this one stops.
        )
        assert process.stdin and process.stdout
        try:
            _send(job, process.stdin)
            answer: _Answer = pickle.load(process.stdout)
        except Exception:
            self.stop()  # Whatever is left in the pipe must not answer the next job.
            raise
        return answer


def _send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows ignores `process_group`.
    if hasattr(os, "nice"):
        os.nice(5)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        work, args = pickle.load(sys.stdin.buffer)
        try:
            answer: _Answer = work(*args), None
        except Exception as error:
            error.add_note(f"In the child process:\n{traceback.format_exc()}")
            answer = None, error
        _send(answer, answers)


if __name__ == "__main__":
    try:
        _serve()
    except _GONE:  # The parent has died. A normal exit would complain of the broken pipe.
        os._exit(0)
