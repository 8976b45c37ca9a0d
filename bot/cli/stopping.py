"""Running until SIGTERM or Ctrl-C, then stopping in good order."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress

log = logging.getLogger(__name__)


def run_until_stopped(work: Coroutine[object, object, None]) -> None:
    """Run `work`. A signal cancels it once, so that its clean-up can finish undisturbed."""

    async def main() -> None:
        task = asyncio.create_task(work)

        def stop() -> None:
            if not task.cancelling():
                log.info("Stopping: finishing the moves under way. Ctrl-C again quits at once.")
                signal.signal(signal.SIGINT, signal.SIG_DFL)
                task.cancel()

        _on_stop_signal(stop)
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(main())


def _on_stop_signal(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":  # Its event loop has no signal handlers.
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)
