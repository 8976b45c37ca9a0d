"""A clock that follows Discord's time.

The host's clock can be days out, and a wrong date would close games and clear data for good.
"""

import logging
import time
from email.utils import parsedate_to_datetime

import aiohttp

log = logging.getLogger(__name__)

TOLERANCE = 10  # seconds: a response is a little old by the time that it is read


class DiscordClock:
    """Starts at the machine's time, and is corrected whenever Discord's differs.

    In between it runs on the monotonic clock, so changing the machine's time does not affect it.
    """

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()
        self.last_answer_at: float | None = None  # the date of the latest response
        self.trace = aiohttp.TraceConfig()  # for the client's HTTP session
        self.trace.on_request_end.append(self._on_response)

    def __call__(self) -> float:
        return time.monotonic() + self._offset

    def correct(self, now: float) -> None:
        self.last_answer_at = now
        if abs(now - self()) > TOLERANCE:
            self._set(now)

    def catch_up(self, past: float) -> None:
        """Move forward only: an interaction can arrive late, so an earlier time proves nothing."""
        if past - self() > TOLERANCE:
            self._set(past)

    def _set(self, now: float) -> None:
        self._offset = now - time.monotonic()
        if abs(error := time.time() - now) > TOLERANCE:
            log.warning(
                "This machine's clock is %.0f seconds %s. The bot goes by Discord's time, but the "
                "operator's tools cannot: turn on time synchronisation (NTP).",
                abs(error),
                "fast" if error > 0 else "slow",
            )

    async def _on_response(
        self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        header = ended.response.headers.get("Date", "")
        try:
            self.correct(parsedate_to_datetime(header).timestamp())
        except ValueError:
            log.debug("A response has no usable date: %r", header)
