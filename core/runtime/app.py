"""What every use case runs against, and on whose behalf."""

from dataclasses import dataclass, field

from core.registry import Registry
from core.runtime.worker import Worker
from core.storage.database import Database


@dataclass(frozen=True, slots=True)
class Caller:
    """A user, as Discord named them just now. `nick` is their name in the server, if any."""

    id: int
    name: str
    guild_id: int | None = None
    nick: str | None = None


@dataclass
class App:
    """`open_app` makes one."""

    database: Database
    worker: Worker = field(default_factory=Worker)

    @property
    def registry(self) -> Registry:
        return self.database.registry

    async def close(self) -> None:
        await self.worker.close()
        await self.database.close()
