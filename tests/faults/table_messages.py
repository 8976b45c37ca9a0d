"""A table's message in the simulation: what neighbours press on it, and what Discord shows."""

from core.modes import tables
from core.storage.rows import State
from tests.faults.crowd import Screens


class TableMessage:
    def __init__(self, presses, random):
        self.presses, self.random, self.discord = presses, random, presses.model.discord
        self.screens = Screens()

    def press(self, who, wager, move):
        return self._answer(self._choose(who, wager, move))

    async def redraw(self):
        """As the bot does after a deadline, or an edit that failed."""
        if self.screens:
            await self._answer(tables.look(self.presses.app, self.screens[-1].table.game_id))

    def _choose(self, who, wager, move):
        presses, random, shown = self.presses, self.random, self.screens.pick(self.random)
        if not shown or random.random() < 0.03:
            return presses.host(who)
        game_id = shown.table.game_id
        if shown.state is State.OPEN:
            pressed_at = int(presses.model.clock() * 1000) + random.choice([0, 450, 900])
            return presses.play_table(who, game_id, shown.ply, move, pressed_at)
        if shown.state is not State.LOBBY:
            return presses.play_again(who, game_id)
        if random.random() < 0.15:
            return presses.leave(who, game_id)
        if who.id == shown.host_id and shown.seats:
            return presses.deal_table(who, game_id)
        return presses.join(who, game_id, wager)

    async def _answer(self, press):
        shown = await press
        if shown and self.discord.show(
            shown.table.game_id, shown.ply, is_open=shown.state is State.OPEN
        ):
            if not self.screens or self.screens[-1].table != shown.table:
                self.screens.append(shown)
            if shown.is_unshown and not self.discord.is_down:
                await self.presses.mark_shown(shown.table.game_id, shown.ply)
