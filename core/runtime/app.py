"""What every use case runs against, and on whose behalf."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass

from core.discovery import feature_modules
from core.house_rules import HouseRules
from core.runtime.worker import Worker
from core.shuffle import shuffle as fair_shuffle
from core.storage.database import Database
from core.storage.engine import TIMEOUT, parse_url
from core.storage.migrate import migrate
from core.storage.transactions import Shuffle

__all__ = ["App", "Caller", "HouseRules"]


@dataclass(frozen=True, slots=True)
class Caller:
    """A user, as Discord named them just now. `nick` is their name in the server, if any."""

    id: int
    name: str
    guild_id: int | None = None
    nick: str | None = None


@dataclass
class App:
    database: Database
    worker: Worker

    @classmethod
    async def open(
        cls,
        url: str,
        rules: HouseRules = HouseRules(),  # noqa: B008 (frozen)
        *,
        clock: Callable[[], float] = time.time,
        shuffle: Shuffle = fair_shuffle,
        timeout: float = TIMEOUT,
    ) -> App:
        """Migrate the database and connect to it, or raise SetupError."""
        parsed = parse_url(url)
        await migrate(parsed)
        database = Database(
            parsed, rules, clock=clock, shuffle=shuffle, timeout=timeout, time_limit=3 * timeout
        )
        app = cls(database, Worker())
        for feature in feature_modules("start_up"):
            await feature.start_up(app)
        return app

    async def close(self) -> None:
        await self.worker.close()
        await self.database.close()
