"""Trouble that a test orders. It lasts for `seconds`, for `times` requests, or until `clear`."""

import asyncio
import re
import time
from collections import deque
from dataclasses import dataclass, replace
from math import inf

from tests.loopback import errors

# Interactions have tokens of their own, and the global rate limit leaves them out.
WITH_BOT_TOKEN = r"\w+ /(?!interactions|webhooks)"
EDITS = r"PATCH /channels/"
POSTS = r"POST /channels/"
OPENING_DMS = r"POST /users/@me/channels"
REQUESTS_A_SECOND = 50


class GlobalLimit:
    """Discord's limit on requests with the bot's token. Its second is a real one."""

    def __init__(self):
        self.hits = 0  # requests that it has refused
        self.busiest = 0  # the most that it has let through in any second
        self._times = deque()

    def count(self):
        now = time.monotonic()
        while self._times and self._times[0] <= now - 1:
            self._times.popleft()
        if len(self._times) >= REQUESTS_A_SECOND:
            self.hits += 1
            wait = self._times[0] + 1 - now
            raise errors.Refused(errors.Error(429, 0, "You are being rate limited.", wait, True))
        self._times.append(now)
        self.busiest = max(self.busiest, len(self._times))


@dataclass
class Fault:
    error: errors.Error
    requests: str
    until: float
    times: float
    takes_effect: bool
    hits: int = 0
    only_uploads: bool = False
    wait: float = 0  # seconds of Discord's clock for which the answer is held back


class Faults:
    def __init__(self, clock):
        self._clock = clock
        self._ordered = []

    def refuse(self, requests, error, *, seconds=inf, times=inf, takes_effect=False):
        """Answer with `error` where the pattern `requests` matches, as in `PUT /guilds/`.

        With `takes_effect`, Discord does what was asked and then fails to say so.
        The Fault that is returned counts its `hits`.
        """
        fault = Fault(error, requests, self._clock.now() + seconds, times, takes_effect)
        self._ordered.append(fault)
        return fault

    def refuse_edits(self, error=errors.MISSING_ACCESS, **lasting):
        """Edits with the bot's token. Try UNAVAILABLE and UNKNOWN_MESSAGE too."""
        return self.refuse(EDITS, error, **lasting)

    def refuse_posts(self, error=errors.UNAVAILABLE, **lasting):
        return self.refuse(POSTS, error, **lasting)

    def refuse_uploads(self, error=errors.UPLOADS_LIMITED, **lasting):
        """Any request that carries a file. Try TOO_LARGE too."""
        fault = self.refuse("", error, **lasting)
        fault.only_uploads = True
        return fault

    def limit_once(self, requests, seconds):
        """A 429 for one request, whose `seconds` pass on Discord's clock, so a test can skip them.

        discord.py would sleep in real time. So the 429 is held back, and then asks for no wait.
        """
        error = errors.Error(429, 0, "You are being rate limited.", retry_after=0)
        fault = self.refuse(requests, error, times=1)
        fault.wait = seconds
        return fault

    def rate_limit(self, retry_after):
        """A global 429, from the bot's next request until `retry_after` seconds later."""
        error = errors.Error(429, 0, "You are being rate limited.", retry_after, is_global=True)
        return self.refuse(WITH_BOT_TOKEN, error)

    def block_at_edge(self, **lasting):
        """A 429 in HTML, to every request."""
        return self.refuse("", errors.EDGE_LIMIT, **lasting)

    def clear(self):
        self._ordered.clear()

    async def meet(self, request):
        """The fault that this request runs into, if any."""
        for fault in self._ordered:
            now = self._clock.now()
            is_live = now < fault.until and fault.hits < fault.times
            applies = request.files or not fault.only_uploads
            if is_live and applies and re.match(fault.requests, f"{request.method} {request.path}"):
                fault.hits += 1
                if fault.error.is_global:
                    fault.until = min(fault.until, now + fault.error.retry_after)
                    fault.error = replace(fault.error, retry_after=fault.until - now)
                while fault.wait and self._clock.now() < now + fault.wait:
                    await asyncio.sleep(0.02)
                return fault
        return None
