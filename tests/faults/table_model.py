"""The model's shared tables, its clock and its seasons."""

from collections import Counter
from dataclasses import dataclass, field

from tests.faults.model import START, Model, require
from tests.faults.rules import Round

WAIT, ALL_BACK, LATE, REFUND_AFTER, SEATS = 60, 5, 30, 900, 7
LONGEST_BREAK = 12 * 3600


@dataclass
class Sitting:
    season: int
    totals: Counter = field(default_factory=Counter)
    played_at: float | None = None


@dataclass
class Table(Round):
    host: int | None = None
    opener: int | None = None
    opened_at: float = 0
    deal_at: float = 0
    previous: object = None
    next: object = None
    sitting: Sitting | None = None

    @property
    def deadline(self):
        times = [seat.idle_at or seat.refund_at for seat in self.seats if not seat.is_done]
        return self.deal_at if self.state == "lobby" else min(times)


class TableModel(Model):
    def __init__(self, clock, discord):
        super().__init__(clock)
        self.discord = discord
        self.tables = {}  # every round, by id
        self.live = {}  # those that may not have ended
        self.season = 0
        self.seen_at_tables = Counter()  # what is too rare to ask of every run

    def host(self, user_id, new_id):
        player = self.players.get(user_id)
        own = (player and player.table) or self._opened_by(user_id)
        return self._shown(own or self._open_lobby(user_id, new_id, host=user_id))

    def join(self, user_id, game_id, cents):
        table = self._newest(game_id)
        require(self._is_at(table, game_id, "lobby") and len(table.seats) < SEATS)
        player = self.account(user_id)
        require(not player.table)
        table.seats.append(self.take_wager(player, cents))
        player.table = table
        if table.sitting.season != self.season:
            table.sitting, table.previous = Sitting(self.season), None
        self._replace_host(table, None)
        self._seats_changed(table)
        return self._shown(table)

    def leave(self, user_id, game_id):
        table = self._newest(game_id)
        if self._is_at(table, game_id, "lobby"):
            seat = table.seat_of(self.players.get(user_id))
            require(seat or table.host == user_id)
            self._replace_host(table, user_id)
            if seat:
                table.seats.remove(seat)
                self._refund(seat)
                self._seats_changed(table)
        return self._after_a_press(table)

    def deal_table(self, user_id, game_id):
        table = self._newest(game_id)
        if self._is_at(table, game_id, "lobby"):
            require(table.seats and (table.host or table.seats[0].player.id) == user_id)
            self._deal(table)
        return self._after_a_press(table)

    def play_table(self, user_id, game_id, ply, move, pressed_at):
        table = self._newest(game_id)
        seat = table.seat_of(self.players.get(user_id))
        require(seat or not self._is_at(table, game_id, "open"))
        self._after_a_press(table)
        if self._is_at(table, game_id, "open") and not seat.is_done and seat.moved_at < ply:
            if move == "hit" and seat.hit_at and abs(pressed_at - seat.hit_at) < 700:
                self.seen_at_tables["double click"] += 1
            else:
                seat.hit_at = pressed_at
                self._stop_clock(seat)
                self.move(table, seat, move)
        return self._shown(table)

    def play_again(self, user_id, game_id, new_id):
        table = self._newest(game_id)
        is_over = any(self._is_at(table, game_id, end) for end in ("finished", "closed", "void"))
        require(not is_over or self._opened_by(user_id) in (None, table))
        self._after_a_press(table)
        if is_over:
            table.next = self._open_lobby(user_id, new_id)
            if self._goes_on(table.sitting):
                table.next.previous, table.next.sitting = table, table.sitting
        return self._shown(table.next or table)

    def mark_shown(self, game_id, ply):
        table = self.tables[game_id]
        for seat in table.seats if table.state == "open" else ():
            if not seat.idle_at and seat.moved_at < ply:
                seat.idle_at, seat.refund_at = self.clock() + WAIT, None

    def pass_deadline(self, game_id):
        table, now, since = self._newest(game_id), self.clock(), self.discord.connected_since()
        if table.state not in ("lobby", "open"):
            return self._shown(table)
        is_late = now > table.deadline + LATE
        if since is None and not is_late:
            return None
        playing = [seat for seat in table.seats if not seat.is_done]
        if table.state == "lobby":
            return self._after_a_press(table)
        if any(seat.refund_at and seat.refund_at <= now for seat in playing):
            self._void(table)
            return self._shown(table)
        for seat in (seat for seat in playing if seat.idle_at):
            if is_late or since > seat.idle_at - WAIT:
                self.seen_at_tables["fresh turn"] += 1
                self._stop_clock(seat)
            elif seat.idle_at <= now:
                had = self.discord.seconds_to_play(table, seat)
                assert had >= WAIT, f"A hand was held for idling, with only {had} s to play it."
                self.seen_at_tables["idle hand"] += 1
                self._hold(table, [seat])
        return self._shown(table)

    def move(self, game, seat, move):
        super().move(game, seat, move)
        if isinstance(game, Table) and game.state == "finished":
            game.sitting.played_at = self.clock()
            for each in game.seats:
                game.sitting.totals[each.player] += game.result(each)[1] - each.wager

    def forget(self, user_id):
        had_lobby = self._opened_by(user_id)
        self._let_go(user_id, is_deleted=user_id not in self.players)
        result = super().forget(user_id)
        return "DONE" if had_lobby and result == "NOTHING_STORED" else result

    def get_up(self, player):
        if player.leaving:
            self._let_go(player.id, is_deleted=True)
        super().get_up(player)

    def pass_time(self):
        for player in self.players.values():
            for board in list(player.dailies.values())[-2:]:
                self.close_if_late(player, board)
        self.live = {id: t for id, t in self.live.items() if t.state in ("lobby", "open")}
        overdue = [table.id for table in self.live.values() if table.deadline <= self.clock()]
        assert self.discord.is_down or not overdue, f"No timer fired for {overdue}."

    def end_season(self):
        self.season += 1
        for table in self.live.values():
            if table.state == "lobby" and table.seats:
                table.state, seats, table.seats = "closed", table.seats, []
                for seat in seats:
                    self._refund(seat)
            elif table.state == "open":
                self._hold(table, table.seats)
        for player in self.players.values():
            if player.round:
                self._hold(player.round, player.round.seats)
            player.bankroll = START
        return len(self.players)

    def _open_lobby(self, user_id, new_id, host=None):
        table = Table(new_id, [], "lobby", host=host, opener=user_id, sitting=Sitting(self.season))
        table.opened_at, table.deal_at = self.clock(), self.clock() + WAIT
        self.tables[new_id] = self.live[new_id] = table
        self.unread.append(table)
        return table

    def _goes_on(self, sitting):
        rested = self.clock() - (sitting.played_at or self.clock())
        return sitting.season == self.season and rested <= LONGEST_BREAK

    def _lobbies(self):
        return [table for table in self.live.values() if table.state == "lobby"]

    def _opened_by(self, user_id):
        return next((table for table in self._lobbies() if table.opener == user_id), None)

    def _let_go(self, user_id, *, is_deleted):
        for table in self._lobbies():
            if table.host == user_id:
                self._replace_host(table, user_id)
            if is_deleted and table.opener == user_id:
                table.opener = None

    def _replace_host(self, table, leaver):
        if table.host in (None, leaver):
            table.host = next((s.player.id for s in table.seats if s.player.id != leaver), None)
            self.seen_at_tables["new host"] += bool(table.host)

    def _seats_changed(self, table):
        before = table.previous.seats if table.previous else []
        awaited = [seat.player for seat in before if self._is_stored(seat.player)]
        could_sit = [each for each in awaited if each.bankroll and not each.table]
        if any(map(table.seat_of, awaited)) and not could_sit:
            self.seen_at_tables["all back"] += 1
            table.deal_at = min(table.deal_at, self.clock() + ALL_BACK)
        else:
            table.deal_at = table.opened_at + WAIT

    def _is_stored(self, player):
        return self.players.get(player.id) is player

    def _newest(self, game_id):
        table = self.tables[game_id]
        while table.next:
            table = table.next
        return table

    def _is_at(self, table, game_id, state):
        """Whether the round is in this state, once a lobby that is out of time has dealt."""
        current = table.state
        if current == "lobby" and table.deal_at <= self.clock():
            current = "open" if table.seats else "closed"
        return (table.id, current) == (game_id, state)

    def _after_a_press(self, table):
        if table.state == "lobby" and table.deal_at <= self.clock():
            self.seen["lobby out of time"] += 1
            self._deal(table)
        return self._shown(table)

    def _deal(self, table):
        table.state = "open" if table.seats else "closed"
        table.phrase = "|".join(seat.phrase for seat in table.seats)
        table.lay_out()
        for seat in table.seats:
            self._stop_clock(seat)

    def _stop_clock(self, seat):
        seat.idle_at, seat.refund_at = None, self.clock() + REFUND_AFTER

    def _hold(self, game, seats):
        for seat in seats:
            if not seat.is_done:
                self.seen["forced hold"] += 1
                self.move(game, seat, "hold")

    def _void(self, table):
        self.seen_at_tables["refunded"] += 1
        table.state = "void"
        for seat in table.seats:
            seat.player.counts["games"] += 1
            self._refund(seat)

    def _refund(self, seat):
        seat.player.bankroll += seat.wager
        seat.player.in_play -= seat.wager
        self.get_up(seat.player)

    def _shown(self, table):
        seats = [(seat.wager, [] if table.state == "void" else seat.hand) for seat in table.seats]
        gains = table.sitting.totals.items()
        totals = sorted(gain for player, gain in gains if self._is_stored(player))
        host = table.host if table.state == "lobby" else None
        return table.id, table.state, table.ply, seats, host, totals
