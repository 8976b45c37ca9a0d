"""Dropping interactions that arrive twice, and slowing down users who flood the bot."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

REMEMBERED = 5_000  # ids: more than can arrive in the 3 seconds for which an interaction is valid
UNPACED = 2  # interactions that one user may have running at once, to allow for a double click
PAUSE = 0.15  # seconds


class Repeats:
    """Spots an interaction that Discord delivers again, with no help from the database.

    Ids grow with time, so every id up to `too_old` counts as already seen. The bot sets that when
    it logs in, to cover whatever an earlier process may have handled.
    """

    def __init__(self) -> None:
        self.too_old = 0
        self._seen: OrderedDict[int, None] = OrderedDict()

    def is_new(self, interaction_id: int) -> bool:
        if interaction_id <= self.too_old or interaction_id in self._seen:
            return False
        self._seen[interaction_id] = None
        if len(self._seen) > REMEMBERED:
            self.too_old = max(self.too_old, self._seen.popitem(last=False)[0])
        return True


@dataclass
class _UserQueue:
    under_way: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class FairShare:
    """Slows down a user who floods the bot: their interactions run one by one, with pauses."""

    def __init__(self) -> None:
        self._queues: dict[int, _UserQueue] = {}

    @asynccontextmanager
    async def pace(self, user_id: int) -> AsyncIterator[None]:
        queue = self._queues.setdefault(user_id, _UserQueue())
        queue.under_way += 1
        try:
            if queue.under_way <= UNPACED:
                yield
            else:
                async with queue.lock:
                    await asyncio.sleep(PAUSE)
                    yield
        finally:
            queue.under_way -= 1
            if not queue.under_way:
                del self._queues[user_id]
