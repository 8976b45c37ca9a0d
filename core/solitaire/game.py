"""The rules of Blackjack Solitaire."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from core.cards import Card, Deck
from core.errors import Refusal
from core.solitaire.scoring import SCORED_SLOTS, SLOTS, score
from core.translation import N_


class GameOver(Refusal):
    _sentence = N_("This game is over.")


@dataclass(eq=False)
class NoSuchSlot(Refusal):
    slot: int
    _sentence = N_("There is no slot {slot}. Choose one from 1 to 20.")


@dataclass(eq=False)
class SlotTaken(Refusal):
    slot: int
    card: Card
    _sentence = N_("Slot {slot} already holds {card}. Choose an empty one.")


@dataclass(frozen=True, slots=True)
class SolitaireView:
    """What the player can see. `card` is the one to place, and None once the board is full."""

    board: Mapping[int, Card]
    card: Card | None


@dataclass(frozen=True, slots=True)
class BlackjackSolitaire:
    """A deck, and the slot that each card drawn so far went on."""

    deck: Deck
    moves: tuple[int, ...] = ()

    @classmethod
    def replay(cls, deck: Deck, moves: Iterable[int]) -> BlackjackSolitaire:
        game = cls(deck)
        for slot in moves:
            game = game.place(slot)
        return game

    @property
    def board(self) -> dict[int, Card]:
        return dict(zip(self.moves, self.deck, strict=False))

    @property
    def is_over(self) -> bool:
        return sum(slot in SCORED_SLOTS for slot in self.moves) == len(SCORED_SLOTS)

    @property
    def card(self) -> Card | None:
        """The card to place, or None once the game is over."""
        return None if self.is_over else self.deck[len(self.moves)]

    @property
    def score(self) -> int | None:
        """The final score, or None until the game is over."""
        return score(self.board) if self.is_over else None

    def view(self) -> SolitaireView:
        return SolitaireView(self.board, self.card)

    def place(self, slot: int) -> BlackjackSolitaire:
        """The game after the drawn card goes on `slot`."""
        if self.is_over:
            raise GameOver
        if slot not in SLOTS:
            raise NoSuchSlot(slot)
        if slot in self.moves:
            raise SlotTaken(slot, self.board[slot])
        return replace(self, moves=(*self.moves, slot))
