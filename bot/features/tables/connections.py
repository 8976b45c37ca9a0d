"""Since when each server's presses have been reaching this process."""

from bot.framework.features import FeatureBot


class Connections:
    def __init__(self, bot: FeatureBot) -> None:
        self._bot = bot
        self._since: dict[int, int] = {}  # by shard, while it is connected

    def since(self, guild_id: int) -> int | None:
        return self._since.get(self._shard(guild_id))

    def connected(self, shard: int) -> None:
        self._since[shard] = int(self._bot.app.database.clock())

    def disconnected(self, shard: int) -> None:
        self._since.pop(shard, None)

    def missed_a_press(self, guild_id: int) -> None:
        """A press that the database could not take counts as a break in the connection."""
        self.connected(self._shard(guild_id))

    def _shard(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._bot.shard_count or 1)
