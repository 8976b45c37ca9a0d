"""Trouble that a test orders. It lasts for `seconds`, for `times` requests, or until `clear`."""

import re
from dataclasses import dataclass, replace
from math import inf

from tests.loopback import errors

# Interactions have tokens of their own, and the global rate limit leaves them out.
WITH_BOT_TOKEN = r"\w+ /(?!interactions|webhooks)"
EDITS = r"PATCH /channels/"
POSTS = r"POST /channels/"


@dataclass
class Fault:
    error: errors.Error
    requests: str
    until: float
    times: float
    takes_effect: bool
    hits: int = 0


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

    def rate_limit(self, retry_after):
        """A global 429, from the bot's next request until `retry_after` seconds later."""
        error = errors.Error(429, 0, "You are being rate limited.", retry_after, is_global=True)
        return self.refuse(WITH_BOT_TOKEN, error)

    def block_at_edge(self, **lasting):
        """A 429 in HTML, to every request."""
        return self.refuse("", errors.EDGE_LIMIT, **lasting)

    def clear(self):
        self._ordered.clear()

    def meet(self, method, path):
        """The fault that this request runs into, if any."""
        for fault in self._ordered:
            now = self._clock.now()
            is_live = now < fault.until and fault.hits < fault.times
            if is_live and re.match(fault.requests, f"{method} {path}"):
                fault.hits += 1
                if fault.error.is_global:
                    fault.until = min(fault.until, now + fault.error.retry_after)
                    fault.error = replace(fault.error, retry_after=fault.until - now)
                return fault
        return None
