"""Load shedding: a limit on how much work may be under way at once."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from core.errors import Refusal
from core.translation import N_


class Busy(Refusal):
    _sentence = N_("The bot is busy right now, so nothing was changed. Try again in a few seconds.")


class Restarting(Refusal):
    _sentence = N_(
        "The bot is restarting, so nothing was changed. Your game will be here in a moment."
    )


class CoachBusy(Refusal):
    _sentence = N_("The coach is busy. Ask again in a few seconds.")


class Backlog:
    """Admits up to `limit` pieces of work, `share` of them for one user, and refuses the rest."""

    def __init__(self, limit: int, share: int, refusal: type[Refusal]) -> None:
        self.limit = limit
        self.share = share
        self.refusal = refusal
        self.size = 0
        self._held: Counter[int] = Counter()
        self._empty = asyncio.Event()
        self._empty.set()

    @contextmanager
    def admit(self, user_id: int) -> Iterator[None]:
        if self.size >= self.limit or self._held[user_id] >= self.share:
            raise self.refusal
        self.size += 1
        self._held[user_id] += 1
        self._empty.clear()
        try:
            yield
        finally:
            self.size -= 1
            self._held[user_id] -= 1
            if not self._held[user_id]:
                del self._held[user_id]
            if not self.size:
                self._empty.set()

    async def close(self, refusal: type[Refusal]) -> None:
        """Admit nothing more, and wait for what is under way."""
        self.limit, self.refusal = 0, refusal
        await self._empty.wait()
