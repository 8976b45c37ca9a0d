"""What every use case runs against, and the ways in which one can run."""

from __future__ import annotations

import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from core.house_rules import HouseRules
from core.runtime.worker import Worker
from core.storage.database import Database
from core.storage.engine import TIMEOUT, parse_url
from core.storage.migrate import migrate
from core.storage.tx import Tx

__all__ = ["App", "Caller", "HouseRules", "browses", "moves", "reads", "writes"]

P = ParamSpec("P")
T = TypeVar("T")
Later: TypeAlias = Coroutine[Any, Any, T]


@dataclass(frozen=True, slots=True)
class Caller:
    """A player, as Discord named them just now. `nick` is their name in the server, if any."""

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
        patience: float = TIMEOUT,
    ) -> App:
        """Migrate the database and connect to it, or raise SetupError."""
        parsed = parse_url(url)
        await migrate(parsed)
        return cls(Database(parsed, rules, clock, patience, time_limit=3 * patience), Worker())

    async def close(self) -> None:
        await self.worker.close()
        await self.database.close()


# A use case is a plain function of a transaction. Each decorator below turns one into a
# coroutine of a House.


def reads(work: Callable[Concatenate[Tx, P], T]) -> Callable[Concatenate[App, P], Later[T]]:
    """Runs on a snapshot, beside the writers."""

    @wraps(work)
    async def run(app: App, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await app.database.read(lambda tx: work(tx, *args, **kwargs))

    return run


def browses(work: Callable[Concatenate[Tx, P], T]) -> Callable[Concatenate[App, P], Later[T]]:
    """Like `reads`, for work that is slow or comes in a rush. Few run at once."""

    @wraps(work)
    async def run(app: App, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await app.database.read(lambda tx: work(tx, *args, **kwargs), is_long=True)

    return run


def writes(work: Callable[Concatenate[Tx, P], T]) -> Callable[Concatenate[App, P], Later[T]]:
    """Runs in a transaction of its own, and may touch any row."""

    @wraps(work)
    async def run(app: App, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await app.database.write(lambda tx: work(tx, *args, **kwargs))

    return run


def moves(
    work: Callable[Concatenate[Tx, Caller, P], T],
) -> Callable[Concatenate[App, Caller, P], Later[T]]:
    """Touches one player's rows and only queues its writes, so it can share a commit."""

    @wraps(work)
    async def run(app: App, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await app.database.write(
            lambda tx: work(tx, caller, *args, **kwargs), player=caller.id
        )

    return run
