"""Keeping each table's message on its newest state."""

from bot.features.tables import screens
from bot.framework.cog import FeatureBot
from bot.framework.live import Address, LiveMessages
from bot.framework.screen import Screen
from core.modes import tables
from core.modes.tables import TableState
from core.modes.tables.mode import MODE


class TableMessages(LiveMessages[TableState]):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot, "table")

    async def start(self) -> None:
        """The last process may have stopped between a commit and its edit."""
        for game_id in await tables.running(self.app):
            self.redraw_soon(game_id)
        self.bot.scheduler.listen(
            MODE.deadline_timer, lambda state: self.redraw_soon(state.table.game_id)
        )

    async def look(self, subject: int) -> TableState:
        return await tables.look(self.app, subject)

    def address(self, state: TableState) -> Address:
        table = state.table
        return Address(
            table.game_id, table.version, table.guild_id, table.channel_id, table.message_id
        )

    def screen(self, state: TableState) -> Screen:
        return screens.table(state)

    async def move(self, state: TableState, channel_id: int, message_id: int) -> TableState:
        return await tables.show_in(self.app, state.table.game_id, channel_id, message_id)
