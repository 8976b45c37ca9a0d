"""The model's shared tables, its clock and its seasons."""

from tests.faults.model import START, Model, require
from tests.faults.rules import Round

WAIT, SEATS = 60, 7


class TableModel(Model):
    def __init__(self, clock):
        super().__init__(clock)
        self.tables = {}  # every round, by id
        self.live = {}  # those that may not have ended

    def host(self, user_id, new_id):
        player = self.account(user_id)
        return self._shown(player.table or self._open_lobby(player, new_id))

    def join(self, user_id, game_id, cents):
        table = self._newest(game_id)
        require(self._is_at(table, game_id, "lobby") and len(table.seats) < SEATS)
        player = self.account(user_id)
        require(not player.table)
        table.seats.append(self.take_wager(player, cents))
        player.table = table
        return self.pass_deadline(game_id)

    def leave(self, user_id, game_id):
        table = self._newest(game_id)
        if self._is_at(table, game_id, "lobby"):
            seat = table.seat_of(self.players.get(user_id))
            require(seat)
            self._refund(table, seat)
        return self.pass_deadline(game_id)

    def deal_table(self, user_id, game_id):
        table = self._newest(game_id)
        if self._is_at(table, game_id, "lobby"):
            require(table.host is self.players.get(user_id) and table.seats)
            self._deal(table)
        return self.pass_deadline(game_id)

    def play_table(self, user_id, game_id, ply, move):
        table = self._newest(game_id)
        seat = table.seat_of(self.players.get(user_id))
        require(seat or not self._is_at(table, game_id, "open"))
        self.pass_deadline(game_id)
        if self._is_at(table, game_id, "open") and not seat.is_done and seat.moved_at < ply:
            seat.idle_at = self.clock() + WAIT
            self.move(table, seat, move)
        return self._shown(table)

    def play_again(self, user_id, game_id, new_id):
        table = self._newest(game_id)
        self.pass_deadline(game_id)
        if table.id == game_id and table.state in ("finished", "closed"):
            table.next = self._open_lobby(self.account(user_id), new_id)
        return self._shown(table.next or table)

    def pass_deadline(self, game_id):
        table = self._newest(game_id)
        if table.state == "lobby" and table.deal_at <= self.clock():
            self.seen["lobby out of time"] += 1
            self._deal(table)
        elif table.state == "open":
            self._hold(table, self.clock())
        return self._shown(table)

    def pass_time(self):
        for player in self.players.values():
            for board in list(player.dailies.values())[-2:]:
                self.close_if_late(player, board)
        for game_id in self.live:
            self.pass_deadline(game_id)
        self.live = {id: t for id, t in self.live.items() if t.state in ("lobby", "open")}

    def end_season(self):
        for table in self.live.values():
            if table.state == "lobby":
                for seat in list(table.seats):
                    self._refund(table, seat)
                table.state = "closed"
            else:
                self._hold(table, float("inf"))
        for player in self.players.values():
            if player.round:
                self._hold(player.round, float("inf"))
            player.bankroll = START
        return len(self.players)

    def _open_lobby(self, host, new_id):
        table = Round(new_id, [], "lobby", host=host, deal_at=self.clock() + WAIT)
        self.tables[new_id] = self.live[new_id] = table
        self.unread.append(table)
        return table

    def _newest(self, game_id):
        table = self.tables[game_id]
        while table.next:
            table = table.next
        return table

    def _is_at(self, table, game_id, state):
        """Whether the round is in this state, once the clock has had its say."""
        now, current = self.clock(), table.state
        if current == "lobby" and table.deal_at <= now:
            current = "open" if table.seats else "closed"
        elif current == "open" and all(seat.is_done or seat.idle_at <= now for seat in table.seats):
            current = "finished"
        return (table.id, current) == (game_id, state)

    def _deal(self, table):
        table.state = "open" if table.seats else "closed"
        table.phrase = "|".join(seat.phrase for seat in table.seats)
        table.lay_out()
        for seat in table.seats:
            seat.idle_at = self.clock() + WAIT

    def _hold(self, game, idle_by):
        for seat in game.seats:
            if not seat.is_done and seat.idle_at <= idle_by:
                self.seen["forced hold"] += 1
                self.move(game, seat, "hold")

    def _refund(self, table, seat):
        table.seats.remove(seat)
        seat.player.bankroll += seat.wager
        seat.player.in_play -= seat.wager
        self.get_up(seat.player)

    def _shown(self, table):
        return table.id, table.state, table.ply, [(seat.wager, seat.hand) for seat in table.seats]
