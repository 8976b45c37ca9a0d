"""What the rest of the code may ask of a way to play. Nothing else tests a game's kind.

A folder of `core.modes` fulfils this in its `mode` module, as `MODE`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

import sqlalchemy as sa

from core.discovery import feature_modules
from core.runtime.app import App
from core.runtime.findings import Findings
from core.storage.rows import SHARED, Game, Seat, State
from core.storage.schema import seats
from core.storage.transactions import BatchWriter, Reader, Writer

View = TypeVar("View")
Json: TypeAlias = dict[str, Any]


class UnknownMode(LookupError):
    """A stored game is of a kind that this release does not have."""


@dataclass(frozen=True, slots=True)
class Proof:
    """What it takes to check a shuffle. `secret` is None until the game is over for everyone."""

    fingerprint: str
    phrase: str
    secret: str | None
    reveal_at: int | None  # if that is later than the end of this game


@dataclass(frozen=True, slots=True)
class Record(Generic[View]):
    """A game as one of its players may see it."""

    kind: str
    state: State
    started_at: int
    ended_at: int | None
    seat: Seat
    seat_index: int
    moves: list[str]  # this player's own
    view: View  # but None if the game is void
    proof: Proof
    details: Any = None  # whatever the mode's `details` gives

    @property
    def gain(self) -> int | None:
        return None if self.seat.payout is None else self.seat.payout - self.seat.staked


@dataclass(frozen=True, slots=True)
class Choice:
    """A move that the player chose, and the position as its topic writes it."""

    position: str
    move: str
    is_counted: bool = False  # toward their accuracy
    is_hinted: bool = False


class Mode(ABC, Generic[View]):
    """The defaults suit a solo game with no money and no time limit."""

    kind: ClassVar[str]  # stored with each game, so it never changes
    rules: ClassVar[str]  # those of a new game; a stored game names its own
    scorecard: ClassVar[str | None] = None  # where results are counted, if it is played for money
    topic: ClassVar[str | None] = None  # under which its games are graded and drilled
    is_solo: ClassVar[bool] = True  # A solo game has one seat, and is deleted with its player.
    has_public_scores: ClassVar[bool] = True  # If not, no profile counts or draws them.
    has_deadline: ClassVar[bool] = False  # If so, each open game has a timer.

    def open_as(self, economy: int = SHARED) -> str:
        """A unique key for an open seat: a player has at most one open game under each."""
        return self.kind if economy == SHARED else f"{self.kind}@{economy}"

    # History and export

    @abstractmethod
    def view(self, game: Game, at: int) -> View:
        """What the player in `game.seats[at]` may see."""

    def moves(self, game: Game, at: int) -> list[str]:
        return game.moves.split()

    def reveal_at(self, game: Game) -> int | None:
        """When the secret of an ended game may be shown, if not at once."""
        return None

    def is_revealed(self, tx: Reader, game: Game) -> bool:
        """Whether the game is over for everyone who has its cards, so that it keeps no secret."""
        return game.is_over and tx.now >= (self.reveal_at(game) or 0)

    def details(self, tx: Reader, game: Game) -> Any:
        """What its players may see of whatever the mode stores outside the game."""
        return None

    @abstractmethod
    def export(self, tx: Reader, record: Record[View]) -> Json:
        """The fields that this mode adds to a game in an export."""

    # Coaching

    @abstractmethod
    async def review(self, app: App, game: Game) -> Any:
        """The coach's analysis of an ended game, or None if this mode has none."""

    def judge(self, game: Game, number: int) -> Callable[[], Any] | None:
        """For the worker to call: the analysis of one move, counted from 1, if it is graded."""
        return None

    def choices(self, game: Game) -> list[Choice]:
        """The moves of a finished game that the coach of its `topic` is to grade."""
        return []

    # Time, seasons and deletion

    @property
    def deadline_timer(self) -> str:
        return f"{self.kind}.deadline"

    def before_end(self, tx: BatchWriter, game: Game) -> None:
        """Called as a game ends, however it does, while its seats are still open."""
        return

    def pass_deadline(self, tx: Writer, game_id: int) -> Any:
        """Do what the clock has decided. The bot is told of any result."""
        raise TypeError(f"A game of {self.kind} has no deadline.")

    def open_in(self, tx: Reader, economy: int) -> Iterable[int]:
        """The ids of the open games that are played with this economy's money."""
        query = sa.select(seats.c.game_id).filter_by(open_as=self.open_as(economy), economy=economy)
        return tx.query(query).scalars().all()

    def force_end(self, tx: Writer, game_id: int) -> None:
        """Settle every stake now, because the season is over. The game may have just ended."""
        raise TypeError(f"A game of {self.kind} has no stakes.")

    def release(self, tx: Writer, game_id: int, user_id: int) -> bool:
        """Let a player who is being deleted out of an open game. False if they must wait."""
        return True

    def void(self, tx: Writer, game_id: int) -> None:
        """Lock and tidy this mode's own rows, just before the game is called off.

        They may be damaged, so use plain SQL. Stakes, seats and the deadline are seen to.
        """
        return

    # The audit

    @abstractmethod
    def audit(self, tx: Reader, findings: Findings, game: Game) -> None:
        """Check the game's state and its seats' results against a replay of its moves."""


@cache
def all_modes() -> list[Mode[Any]]:
    return [module.MODE for module in feature_modules("mode")]


@cache
def mode_named(kind: str) -> Mode[Any]:
    for mode in all_modes():
        if mode.kind == kind:
            return mode
    raise UnknownMode(f"There is no kind of game called {kind!r}.")
