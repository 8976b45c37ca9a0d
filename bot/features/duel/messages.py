"""Keeping each duel's public message on its newest state."""

from bot.features.duel import screens
from bot.framework.live import Address, LiveMessages
from bot.framework.screen import Screen
from core.modes import duel
from core.modes.duel import DuelState


class DuelMessages(LiveMessages[DuelState]):
    """A duel never depends on its message: with none, it is still played and still ends."""

    async def look(self, subject: int) -> DuelState:
        return await duel.look(self.app, subject)

    def address(self, state: DuelState) -> Address:
        return Address(state.id, state.version, state.guild_id, state.channel_id, state.message_id)

    def screen(self, state: DuelState) -> Screen:
        return screens.duel(state)

    async def move(self, state: DuelState, channel_id: int, message_id: int) -> DuelState:
        return await duel.show_in(self.app, state.id, channel_id, message_id)
