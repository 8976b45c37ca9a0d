"""What the house should do, with no database: one method for each use case.

Each returns what the player should be shown, or raises Refused having changed nothing.
"""

from collections import Counter
from dataclasses import dataclass, field

from tests.faults.rules import Board, Round, Seat

DAY, HOUR, START = 86_400, 3_600, 2_000
COUNTED = ("games", "wins", "ties", "losses", "rebuys", "solitaire_games", "solitaire_total")


class Refused(Exception):
    pass


def require(test):
    if not test:
        raise Refused


@dataclass(eq=False)
class Player:
    id: int
    bankroll: int = START
    in_play: int = 0
    counts: Counter = field(default_factory=Counter)
    solitaire_ranked: int | None = None
    rebought_at: float | None = None
    daily_day: int | None = None
    phrase: str = ""
    hidden: bool = False
    leaving: bool = False
    round: Round | None = None  # the latest of each, whether open or not
    board: Board | None = None
    table: Round | None = None  # only while seated
    boards: dict = field(default_factory=dict)  # by game id
    rounds: dict = field(default_factory=dict)  # by game id
    dailies: dict = field(default_factory=dict)  # by game id
    game_ids: set = field(default_factory=set)

    def row(self):
        """As in the `players` table."""
        own = ("bankroll", "in_play", "solitaire_ranked", "hidden", "leaving")
        return {name: vars(self)[name] for name in own} | {n: self.counts[n] for n in COUNTED}


class Model:
    """The solo games and the accounts. `new_id` is the id that the real house chose."""

    def __init__(self, clock):
        self.clock = clock
        self.players = {}
        self.visitors = {}  # id -> what they chose before they played
        self.deleted = {}  # id -> (remembered until, the player)
        self.unread = []  # games whose secrets have yet to be looked up
        self.seen = Counter()  # what has happened, to show that a run covered it

    @property
    def today(self):
        return int(self.clock() // DAY)

    def account(self, user_id):
        if user_id not in self.players:
            player = self.players[user_id] = Player(user_id, **self.visitors.get(user_id, {}))
            until, old = self.deleted.get(user_id, (0, None))
            if self.clock() < until:
                player.daily_day, player.rebought_at = old.daily_day, old.rebought_at
                if self._must_wait(player):
                    player.bankroll = 0
                else:
                    player.rebought_at = self.clock()
        return self.players[user_id]

    def deal(self, user_id, cents, after, new_id):
        require(user_id in self.players or not after)  # The button is from before a deletion.
        player = self.account(user_id)
        if not player.round or player.round.state != "open":
            seat = self.take_wager(player, cents)
            player.round = self._start(player, Round(new_id, [seat], phrase=player.phrase))
            player.rounds[new_id] = player.round
        return self._shown_round(player, player.round)

    def play(self, user_id, game_id, ply, move):
        player = self._owner(user_id, game_id)
        if self._awaits(player.round, game_id, ply):
            self.move(player.round, player.round.seats[0], move)
        is_open = player.round.state == "open"
        return self._shown_round(player, player.round if is_open else player.rounds[game_id])

    def hint_round(self, user_id, game_id, ply):
        return self._awaits(self._owner(user_id, game_id).round, game_id, ply)

    def deal_board(self, user_id, new_id):
        player = self.account(user_id)
        if self._may_deal(player.board, None):
            player.board = self._start(player, Board(new_id, player.phrase))
            player.boards[new_id] = player.board
        return self._shown_board(player.board)

    def start_daily(self, user_id, new_id):
        player = self.account(user_id)
        if player.daily_day != self.today:
            player.daily_day = self.today
            player.dailies[new_id] = self._start(player, Board(new_id, day=self.today))
        attempt = next(reversed(player.dailies.values()), None)
        require(attempt and attempt.day == self.today)
        return self._shown_board(attempt)

    def place(self, user_id, game_id, ply, slot):
        """With no slot, give up."""
        player = self._owner(user_id, game_id)
        board = player.dailies.get(game_id) or player.boards[game_id]
        self.close_if_late(player, board)
        if self._awaits(board, game_id, ply):
            require(slot not in board.slots)
            if slot:
                board.place(slot)
            if not slot or board.score is not None:
                self._end_board(player, board)
        return self._shown_board(board)

    def hint_board(self, user_id, game_id, ply):
        player = self._owner(user_id, game_id)
        require(game_id not in player.dailies)
        is_given = self._awaits(player.board, game_id, ply)
        player.board.hinted |= is_given
        return is_given

    def rebuy(self, user_id):
        player = self.account(user_id)
        require(player.bankroll < 100 and not player.in_play and not self._must_wait(player))
        player.bankroll, player.rebought_at = START, self.clock()
        player.counts["rebuys"] += 1
        return player.bankroll

    def set_phrase(self, user_id, phrase):
        self._choose(user_id, phrase=phrase)
        return phrase

    def hide(self, user_id, hidden):
        if hidden or user_id in self.players or user_id in self.visitors:
            self._choose(user_id, hidden=hidden)

    def _choose(self, user_id, **choice):
        player = self.players.get(user_id)
        (vars(player) if player else self.visitors.setdefault(user_id, {})).update(choice)

    def adjust(self, user_id, cents):
        player = self.players.get(user_id)
        require(player and player.bankroll + cents >= 0)
        player.bankroll += cents
        return player.bankroll

    def forget(self, user_id):
        player = self.players.get(user_id)
        visitor = self.visitors.pop(user_id, None)
        if not player:
            return "DONE" if visitor else "NOTHING_STORED"
        player.leaving = True
        if player.table:
            self.seen["deletion put off"] += 1
            return "AFTER_THE_ROUND"
        self.get_up(player)
        return "DONE"

    def get_up(self, player):
        player.table = None
        if player.leaving:
            midnight = (self.today + 1) * DAY if player.daily_day == self.today else 0
            self.deleted[player.id] = max(self.clock() + HOUR, midnight), player
            del self.players[player.id]

    def take_wager(self, player, cents):
        require(cents <= player.bankroll)
        player.bankroll -= cents
        player.in_play += cents
        return Seat(player, cents, player.phrase)

    def move(self, game, seat, move):
        game.move(seat, move)
        if all(seat.is_done for seat in game.seats):
            game.state = "finished"
            for seat in game.seats:
                result, paid = game.result(seat)
                seat.player.bankroll += paid
                seat.player.in_play -= seat.wager
                seat.player.counts.update([result, "games"])
                if seat.player.table is game:
                    self.seen["table seat settled"] += 1
                    self.get_up(seat.player)

    def close_if_late(self, player, board):
        if board.day and board.state == "open" and self.clock() >= (board.day + 1) * DAY + HOUR:
            self.seen["daily out of time"] += 1
            self._end_board(player, board)

    def _end_board(self, player, board):
        player.counts["games"] += 1
        board.state = "closed" if board.score is None else "finished"
        if board.score is not None:
            self.seen["daily scored" if board.day else "solitaire scored"] += 1
            player.counts.update(solitaire_games=1, solitaire_total=board.score)
            if not (board.day or board.hinted):
                player.solitaire_ranked = max(board.score, player.solitaire_ranked or 0)

    def _must_wait(self, player):
        return player.rebought_at is not None and self.clock() < player.rebought_at + HOUR

    def _may_deal(self, latest, after):
        if latest and latest.state == "open":
            return False
        require(latest or not after)  # The button is from before a deletion.
        return after is None or after == (latest.id if latest else 0)

    def _start(self, player, game):
        player.game_ids.add(game.id)
        self.unread.append(game)
        return game

    def _owner(self, user_id, game_id):
        require(user_id in self.players and game_id in self.players[user_id].game_ids)
        return self.players[user_id]

    def _awaits(self, game, game_id, ply):
        is_current = (game.id, game.ply, game.state) == (game_id, ply, "open")
        self.seen["stale press"] += not is_current
        return is_current

    def _shown_round(self, player, game):
        hand = game.seats[0].hand if game.ply else None
        dealer = game.dealer if game.state == "finished" else None
        return game.id, game.ply, player.bankroll, hand, dealer

    def _shown_board(self, board):
        return board.id, board.slots, board.state != "open", board.score
