"""Simulated people. They press what their screens show, sometimes twice and sometimes late."""

from collections import deque
from dataclasses import replace

from core.twentyone import Move
from tests.support import GUILD, player

STALE = 0.08  # the share of presses that are on an old screen
DOUBLE = 0.06  # and of those that come with a second press at the same moment


class Screens(deque):
    """The last few versions of one message."""

    def __init__(self):
        super().__init__(maxlen=6)

    def pick(self, random):
        if not self:
            return None
        return random.choice(self) if random.random() < STALE else self[-1]

    async def show(self, press):
        if shown := await press:
            self.append(shown)


class Person:
    def __init__(self, number, random, presses, table, is_short):
        self.number, self.random, self.presses = number, random, presses
        self.who = player(number)
        self.rounds, self.boards, self.dailies = Screens(), Screens(), Screens()
        self.table = table  # the message that they share with their neighbours
        self.tastes = {self._round: 20, self._board: 10, self._daily: 3}
        # Each has a favourite, or no game of Solitaire would be finished in a short run.
        self.tastes[(self._round, self._round, self._board, self._daily)[number % 4]] += 60
        # A short run needs more of what is rare, to be sure of meeting it.
        self.tastes[self._account] = 40 if is_short and number % 5 == 0 else 4
        self.tastes[self._table] = 25 if is_short else 5

    def act(self):
        """One press, or two at once."""
        random = self.random
        if random.random() < 0.02:
            guild = random.choice([None, GUILD, GUILD + 1, GUILD + 2])
            self.who = replace(self.who, guild_id=guild, nick=random.choice([None, "Nick"]))
        (choose,) = random.choices(list(self.tastes), list(self.tastes.values()))
        before = random.getstate() if random.random() < DOUBLE else None
        presses = [choose()]
        if before:
            if random.random() < 0.5:  # the very same button again
                random.setstate(before)
            presses.append(choose())
        return presses

    def ask_hint(self):
        screens, ask = self.rounds, self.presses.hint_round
        if self.random.random() < 0.2:
            screens, ask = self.random.choice([self.boards, self.dailies]), self.presses.hint_board
        shown = screens.pick(self.random)
        return shown and ask(self.who, shown.game_id, shown.ply)

    def _move(self):
        return self.random.choice([Move.HIT, Move.HOLD, Move.HOLD])

    def _wager(self, bankroll):
        amounts = [1, 33, 101, 500, 2_500, min(max(bankroll, 1), 1_000_000)]
        return self.random.choice(amounts)

    def _round(self):
        presses, shown = self.presses, self.rounds.pick(self.random)
        if not shown or self.random.random() < 0.1:
            return self.rounds.show(presses.deal(self.who, self._wager(2_000), None))
        if not shown.view.hole:
            return self.rounds.show(presses.play(self.who, shown.game_id, shown.ply, self._move()))
        if shown.funds.is_broke and self.random.random() < 0.3:
            return presses.rebuy(self.who)
        wager = self._wager(shown.funds.bankroll)
        return self.rounds.show(presses.deal(self.who, wager, shown.game_id))

    def _board(self):
        shown = self.boards.pick(self.random)
        if not shown or self.random.random() < 0.05 or shown.is_over:
            return self.boards.show(self.presses.deal_board(self.who))
        return self.boards.show(self._place(shown))

    def _daily(self):
        shown = self.dailies.pick(self.random)
        if shown and shown.is_over and shown.day == self.presses.model.today:
            return self._round()
        if not shown or shown.is_over or self.random.random() < 0.02:
            return self.dailies.show(self.presses.start_daily(self.who))
        return self.dailies.show(self._place(shown))

    def _place(self, shown):
        slot = self.random.choice([at for at in range(1, 21) if at not in shown.view.board])
        if self.random.random() < 0.02:
            slot = self.random.choice([None, 1, 2, 3])  # giving up, or a slot that may be full
        return self.presses.place(self.who, shown.game_id, shown.ply, slot)

    def _table(self):
        if self.presses.model.discord.is_down:
            return self._round()  # A press at the table would not reach the bot.
        return self.table.press(replace(self.who, guild_id=GUILD), self._wager(100), self._move())

    def _account(self):
        presses, random, roll = self.presses, self.random, self.random.random()
        if roll < 0.5 and self.number % 5 == 0:  # The others stay, so that their records grow long.
            return presses.forget(self.who)
        if roll < 0.3:
            return presses.rebuy(self.who)
        if roll < 0.55:
            return presses.set_phrase(self.who, random.choice(["", "lucky", "a|b", "ñ 🂡"]))
        if roll < 0.75:
            return presses.hide(self.who, random.random() < 0.5)
        return presses.adjust(self.who, random.choice([-2_000, -1, 750, 100_000]))
