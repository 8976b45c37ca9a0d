"""The rules once more, in the plainest terms and sharing no code with the product."""

import hmac
from dataclasses import dataclass, field

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
POINTS = {rank + suit: min(at, 10) for at, rank in enumerate(RANKS, 1) for suit in "CDHS"}
ROWS = [range(1, 6), range(6, 11), range(11, 14), range(14, 17)]
COLUMNS = [(1, 6), (2, 7, 11, 14), (3, 8, 12, 15), (4, 9, 13, 16), (5, 10)]


def deck_of(secret, phrase):
    return sorted(
        POINTS, key=lambda card: hmac.digest(secret, f"{phrase}:{card}".encode(), "sha256")
    )


def tally(cards):
    low = sum(POINTS[card] for card in cards)
    return low + 10 if low <= 11 and any(card[0] == "A" for card in cards) else low


@dataclass
class Seat:
    player: object
    wager: int
    phrase: str = ""
    hand: list = field(default_factory=list)
    is_done: bool = False
    moved_at: int = -1  # the ply of its last move
    idle_at: float | None = None  # once its hand has been shown
    refund_at: float | None = None  # until then
    hit_at: int | None = None


@dataclass
class Round:
    """A round of 21."""

    id: int
    seats: list
    state: str = "open"
    ply: int = 0
    secret: bytes | None = None
    phrase: str = ""
    deck: list | None = None
    dealer: list | None = None

    def lay_out(self):
        """Deal the cards, which must wait until the secret has been looked up."""
        if self.deck is None:
            self.deck, self.dealer = deck_of(self.secret, self.phrase), []
            for hand in [*(seat.hand for seat in self.seats), self.dealer] * 2:
                hand.append(self.deck.pop(0))
            while sum(11 if card[0] == "A" else POINTS[card] for card in self.dealer) < 15:
                self.dealer.append(self.deck.pop(0))

    def move(self, seat, move):
        self.lay_out()
        if move == "hit":
            seat.hand.append(self.deck.pop(0))
        seat.is_done = move != "hit" or tally(seat.hand) > 21
        seat.moved_at = self.ply
        self.ply += 1

    def result(self, seat):
        """The statistic that counts it, and the cents paid."""
        own, dealer = tally(seat.hand), tally(self.dealer)
        if own > 21 or own < dealer <= 21:
            return "losses", 0
        return ("ties", seat.wager) if own == dealer else ("wins", seat.wager * 5 // 2)

    def seat_of(self, player):
        return next((seat for seat in self.seats if seat.player is player), None)


@dataclass
class Board:
    """A game of Solitaire."""

    id: int
    phrase: str = ""
    day: int | None = None
    secret: bytes | None = None
    slots: list = field(default_factory=list)
    state: str = "open"
    hinted: bool = False
    score: int | None = None

    @property
    def ply(self):
        return len(self.slots)

    def place(self, slot):
        self.slots.append(slot)
        if set(self.slots) >= set(range(1, 17)):
            cards = dict(zip(self.slots, deck_of(self.secret, self.phrase), strict=False))
            self.score = sum(_points([cards[at] for at in line]) for line in ROWS + COLUMNS)


def _points(cards):
    total = tally(cards)
    if total == 21:
        return 10 if len(cards) == 2 else 7
    return 0 if total > 21 else max(1, total - 15)
