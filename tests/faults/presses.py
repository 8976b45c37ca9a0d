"""Each use case, done to the real house and then to the model, which must agree.

Presses may run at once. Each returns as its commit does, so the model hears of them in the
order in which they were stored.
"""

from collections import Counter

from core.admin.seasons import end_season
from core.errors import Refusal
from core.history import fairness
from core.modes import daily, solitaire, solo21, tables
from core.money import dollars
from core.operator.players import adjust
from core.players import bank
from core.privacy import deletion, status
from tests.faults.model import Refused
from tests.support import GUILD

NEW_ID = object()  # stands for the id of the game that the house shows
REFUSED = "refused"


def _names(cards):
    return cards and [str(card) for card in cards]


def _round(shown):
    hand = _names(shown.view.players[0].hand) if shown.ply else None
    return shown.game_id, shown.ply, shown.funds.bankroll, hand, _names(shown.view.dealer)


def _board(shown):
    return shown.game_id, list(shown.view.board), shown.is_over, shown.score


def _table(shown):
    if not shown:
        return None
    hands = [_names(each.hand) for each in shown.view.players] if shown.view else None
    seats = [(seat.wager, hands[at] if hands else []) for at, seat in enumerate(shown.seats)]
    totals = sorted(total.gain for total in shown.totals)
    return shown.table.game_id, shown.state, shown.ply, seats, shown.host_id, totals


class Presses:
    """Each method returns what the house showed, or None if it refused."""

    def __init__(self, app, model):
        self.app, self.model = app, model
        self.done = Counter()

    async def _both(self, real, summarise, expect, *args):
        try:
            shown = await real
            summary = summarise(shown)
        except Refusal:
            shown, summary = None, REFUSED
        args = [summary[0] if arg is NEW_ID else arg for arg in args]
        is_new = bool(args) and args[0] not in self.model.players
        try:
            expected = expect(*args)
        except Refused:
            expected = REFUSED
            if is_new:  # A refusal opens no account.
                self.model.players.pop(args[0], None)
        assert summary == expected, f"{expect.__name__}{args} gave {summary}, not {expected}"
        self.done[REFUSED if summary is REFUSED else expect.__name__] += 1
        return shown

    def deal(self, who, cents, after):
        real = solo21.deal(self.app, who, dollars(cents), after)
        return self._both(real, _round, self.model.deal, who.id, cents, after, NEW_ID)

    def play(self, who, *press):
        real = solo21.play(self.app, who, *press)
        return self._both(real, _round, self.model.play, who.id, *press)

    def hint_round(self, who, *press):
        real = solo21.hint(self.app, who, *press)
        return self._both(real, lambda hint: bool(hint[1]), self.model.hint_round, who.id, *press)

    def deal_board(self, who):
        real = solitaire.deal(self.app, who)
        return self._both(real, _board, self.model.deal_board, who.id, NEW_ID)

    async def start_daily(self, who):
        real, expect = daily.start(self.app, who), self.model.start_daily
        today = await self._both(real, lambda today: _board(today.layout), expect, who.id, NEW_ID)
        return today and today.layout

    def place(self, who, game_id, ply, slot):
        if slot:
            real = solitaire.place(self.app, who, game_id, ply, slot)
        else:
            real = solitaire.give_up(self.app, who, game_id, ply)
        return self._both(real, _board, self.model.place, who.id, game_id, ply, slot)

    def hint_board(self, who, *press):
        real = solitaire.hint(self.app, who, *press)
        return self._both(real, lambda hint: bool(hint[1]), self.model.hint_board, who.id, *press)

    def rebuy(self, who):
        real = bank.rebuy(self.app, who)
        return self._both(real, lambda funds: funds.bankroll, self.model.rebuy, who.id)

    def set_phrase(self, who, phrase):
        real = fairness.show(self.app, who, phrase)
        return self._both(real, lambda shown: shown.phrase, self.model.set_phrase, who.id, phrase)

    def hide(self, who, hidden):
        real = status.set_hidden(self.app, who, hidden)
        return self._both(real, lambda _: None, self.model.hide, who.id, hidden)

    def forget(self, who):
        real = deletion.forget(self.app, who.id)
        return self._both(real, lambda erased: erased.name, self.model.forget, who.id)

    def adjust(self, who, cents):
        real = adjust(self.app, who.id, cents, "A simulated host")
        return self._both(real, int, self.model.adjust, who.id, cents)

    def end_season(self, others=0):
        """`others` is how many players are in another model."""
        real = end_season(self.app)
        return self._both(real, lambda season: season.players - others, self.model.end_season)

    def host(self, who):
        real = tables.host(self.app, who, GUILD, 1)
        return self._both(real, _table, self.model.host, who.id, NEW_ID)

    def join(self, who, game_id, cents):
        real = tables.join(self.app, who, game_id, dollars(cents))
        return self._both(real, _table, self.model.join, who.id, game_id, cents)

    def leave(self, who, game_id):
        real = tables.leave(self.app, who, game_id)
        return self._both(real, _table, self.model.leave, who.id, game_id)

    def deal_table(self, who, game_id):
        real = tables.deal(self.app, who, game_id)
        return self._both(real, _table, self.model.deal_table, who.id, game_id)

    def play_table(self, who, *press):
        real = tables.play(self.app, who, *press)
        return self._both(real, _table, self.model.play_table, who.id, *press)

    def play_again(self, who, game_id):
        real = tables.play_again(self.app, who, game_id)
        return self._both(real, _table, self.model.play_again, who.id, game_id, NEW_ID)

    def pass_deadline(self, game_id):
        real = tables.pass_deadline(self.app, game_id, self.model.discord.connected_since)
        return self._both(real, _table, self.model.pass_deadline, game_id)

    def mark_shown(self, game_id, ply):
        real = tables.mark_shown(self.app, game_id, ply)
        return self._both(real, lambda _: None, self.model.mark_shown, game_id, ply)
