"""Discord's time, which the bot plays by. A host's clock can be days out, and what a wrong date
closes or clears cannot be brought back."""

import logging
import time
from email.utils import parsedate_to_datetime

import aiohttp

log = logging.getLogger(__name__)

TOLERANCE = 10  # seconds: a response is a little old by the time that it is read


class DiscordClock:
    """Starts at the machine's time, and is set whenever Discord disagrees.

    In between it counts seconds, so it stays right when the machine's clock is stepped.
    """

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()
        self.last_heard: float | None = None  # the date of the latest response
        self.trace = aiohttp.TraceConfig()  # for the client's HTTP session
        self.trace.on_request_end.append(self._on_response)

    def __call__(self) -> float:
        return time.monotonic() + self._offset

    def hear(self, now: float) -> None:
        self.last_heard = now
        if abs(now - self()) > TOLERANCE:
            self._set(now)

    def catch_up(self, past: float) -> None:
        """An interaction can be delivered late, so its time can only show this clock to be slow."""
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
            self.hear(parsedate_to_datetime(header).timestamp())
        except ValueError:
            log.debug("A response has no usable date: %r", header)
