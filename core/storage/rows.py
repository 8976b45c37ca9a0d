"""Rows as plain objects. Field names are column names."""

from dataclasses import dataclass, field
from enum import StrEnum

from core.shuffle import new_secret

DAY = 86_400


class Kind(StrEnum):
    TWENTYONE = "21"
    SOLITAIRE = "solitaire"
    DAILY = "daily"
    TABLE = "table"


class State(StrEnum):
    LOBBY = "lobby"
    OPEN = "open"
    FINISHED = "finished"
    CLOSED = "closed"  # ended with no result: given up, out of time, or an empty table


class EntryKind(StrEnum):
    START = "start"
    WAGER = "wager"
    WIN = "win"
    TIE = "tie"
    LOSE = "lose"  # an amount of 0, so that every wager has an entry that settles it
    REFUND = "refund"
    REBUY = "rebuy"
    ADJUST = "adjust"
    SEASON = "season"


@dataclass
class Account:
    """A row of `players`."""

    user_id: int
    bankroll: int = 0  # without the wagers in play
    in_play: int = 0
    peak: int = 0  # the highest wealth
    net: int = 0
    biggest_win: int = 0
    entries: int = 0  # the number of the last ledger entry
    games: int = 0  # the number of the last game that ended
    wins: int = 0
    ties: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0
    rebuys: int = 0
    solitaire_games: int = 0
    solitaire_total: int = 0
    last_round: int = 0  # the latest solo game of each kind, by which old buttons are told
    last_solitaire: int = 0
    solitaire_best: int | None = None
    solitaire_ranked: int | None = None  # the best without hints, dailies aside
    rebought_at: int | None = None
    daily_day: int | None = None  # the last day whose deal was started
    grades: str = ""  # the latest decisions in 21, oldest first: 1 for best, 0 for not
    phrase: str = ""
    last_seen: str = ""  # when, where and as whom they last played; empty until they do
    hidden: bool = False
    leaving: bool = False  # to be deleted once their table's round ends
    next_secret: bytes = field(default_factory=new_secret, repr=False)

    @property
    def wealth(self) -> int:
        return self.bankroll + self.in_play


@dataclass
class Seat:
    """One player's part in a game."""

    game_id: int
    position: int
    user_id: int | None  # None once a table's player is deleted
    wager: int = 0
    seat_phrase: str = ""  # held from joining a table until its deal
    open_as: str | None = None  # unique for the player while the game is open, then None
    outcome: str | None = None
    score: int | None = None
    number: int | None = None  # its place in the player's history, once ended
    day: int | None = None  # for the daily deal
    hinted_at: int | None = None  # how many moves came before the first hint
    idle_at: int | None = None  # when a table holds for this seat
    ungraded: bool = False


@dataclass
class Game:
    """A row of `games`, with its seats in order."""

    id: int
    kind: Kind
    state: State
    phrase: str
    deck: str = field(repr=False)  # "5D 9D ...", empty in a lobby
    moves: str  # see core.services.replay
    secret: bytes = field(repr=False)
    started_at: int
    ended_at: int | None = None
    deadline: int | None = None
    seats: list[Seat] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        return self.state in (State.FINISHED, State.CLOSED)

    @property
    def ply(self) -> int:
        """How many moves have been made."""
        return len(self.moves.split())

    @property
    def seat(self) -> Seat:
        """The one seat of a solo game."""
        (seat,) = self.seats
        return seat

    def awaits(self, ply: int) -> bool:
        """Whether a button drawn after `ply` moves is still up to date."""
        return not self.is_over and self.ply == ply

    def seat_of(self, user_id: int) -> int | None:
        """The index of this player's seat."""
        return next((at for at, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def add_move(self, move: object) -> None:
        self.moves = f"{self.moves} {move}".lstrip()


@dataclass
class Table:
    """Where a shared round is shown. `version` grows with every change, from round to round."""

    game_id: int
    host_id: int | None
    guild_id: int
    channel_id: int
    version: int = 0
    message_id: int | None = None
    previous_id: int | None = None
    next_id: int | None = None


@dataclass(frozen=True)
class Entry:
    """A row of `ledger`. `bankroll` and `in_play` are as the entry left them."""

    user_id: int
    number: int
    kind: str
    note: str
    amount: int
    bankroll: int
    in_play: int
    at: int
    game_id: int | None
