"""Keeping a record of when players could not reach the bot."""

from bot.framework.features import Feature, FeatureBot, FeatureCog
from core.runtime import outages

JOB = "uptime"


class UptimeCog(FeatureCog):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot)
        self._connected: set[int] = set()  # shards
        self._was_away = True

    async def start_up(self) -> None:
        await outages.note_down(self.app)  # Before any deadline is acted on.
        self.bot.scheduler.add_job(JOB, self._note)

    @FeatureCog.listener("on_shard_connect")
    @FeatureCog.listener("on_shard_resumed")
    async def on_connected(self, shard: int) -> None:
        self._connected.add(shard)
        self.bot.scheduler.wake(JOB)

    @FeatureCog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected.discard(shard)
        self._was_away = True

    async def _note(self) -> float:
        was_away, self._was_away = self._was_away, True  # It stays so if the database is down.
        if was_away:
            await outages.note_down(self.app)
        if self._connected:
            await outages.note_up(self.app)
        self._was_away = not self._connected
        return self.app.database.clock() + outages.NOTE_EVERY


FEATURE = Feature(UptimeCog)
