"""One command or press, and the bot's answers to it."""

import asyncio
import time

from tests.loopback.messages import PATIENCE


class Interaction:
    """A command or press on its way. Await it for the answer; a deferral is not yet one."""

    def __init__(self, interaction_id, place, app_permissions, source=None):
        self.id = interaction_id
        self.token = f"interaction-token-{self.id}"
        self.place = place
        self.app_permissions = app_permissions
        self.source = source  # the Message that came with the press
        self.payload = None
        self.is_redelivered = False
        self.is_expired = False
        self.sent_at = time.perf_counter()
        self.acknowledged_after = None  # seconds
        self.answered_after = None
        self.deferred = False
        self.original_id = None  # the message that the token may edit as @original
        self.message = None  # the answer, which is one of these three
        self.modal = None
        self.choices = None
        self.follow_ups = []  # messages after the original
        self.fault = None
        self.failure = None
        self.acknowledged = asyncio.Event()
        self._over = asyncio.Event()

    def drop_reply(self):
        """Cut the connection on every reply. Awaiting then waits for the bot's first try."""
        self.fault = "drop"
        return self

    def reject_reply(self):
        """Refuse every reply as if the interaction had expired."""
        self.fault = "reject"
        return self

    def expire(self):
        """End this one token, as 15 minutes on Discord's clock would."""
        self.is_expired = True

    def acknowledge(self):
        self.acknowledged_after = time.perf_counter() - self.sent_at
        self.acknowledged.set()

    def finish(self, message=None, *, failure=None):
        if not self._over.is_set():
            self.answered_after = time.perf_counter() - self.sent_at
            self.message, self.failure = message, failure
            self._over.set()

    def __await__(self):
        return self._answer().__await__()

    async def _answer(self):
        try:
            async with asyncio.timeout(PATIENCE):
                await self._over.wait()
        except TimeoutError:
            self.failure = "deferred and never answered" if self.deferred else "never answered"
        if self.failure:
            raise AssertionError(f"The interaction was {self.failure}.")
        return self
