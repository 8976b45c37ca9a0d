"""The buttons that start, stop and answer reminders."""

from dataclasses import replace

from bot.features.reminders import screens
from bot.features.reminders.sender import Sender
from bot.features.solitaire.screens import screens_for
from bot.framework.features import FeatureBot, FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, on_press
from core import reminders
from core.modes import daily, solitaire


class RemindersCog(FeatureCog):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot)
        self._sender = Sender(bot)

    async def start_up(self) -> None:
        # Discord's limits are shared by all processes, so only the one that gets DMs sends them.
        if 0 in (self.bot.settings.shard_ids or [0]):
            self.bot.scheduler.add_timer(reminders.DUE, self._sender.on_timer)

    async def cog_unload(self) -> None:
        await self._sender.stop()

    @on_press
    async def start(self, responder: Responder, action: screens.StartReminders) -> Answer:
        locale = responder.interaction.locale.value
        first_at = await reminders.start(self.app, responder.caller, locale)
        return replace(screens.started(first_at), is_new=action.as_new)

    @on_press
    async def stop(self, responder: Responder, action: screens.StopReminders) -> Answer:
        await reminders.stop(self.app, responder.caller)
        return screens.stopped()

    @on_press
    async def play(
        self, responder: Responder, action: screens.PlayDeal | screens.PlayDuel
    ) -> Answer:
        """The board is private, so the reminder stays, and with it the way to stop them."""
        caller = responder.caller
        await reminders.answer(self.app, caller, responder.interaction.locale.value)
        if isinstance(action, screens.PlayDeal):
            return await self.features.modes[daily.MODE.kind].start(self.app, caller)
        shown = await solitaire.look(self.app, caller, action.game)
        return screens_for(self.features, shown).board(shown)
