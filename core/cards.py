"""Cards, hands and decks."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from string import ascii_letters
from typing import Self

__all__ = ["CARDS", "HIDDEN", "Card", "Deck", "Hand", "Rank", "Suit"]

HIDDEN = "??"


class Suit(Enum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


class Rank(Enum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"

    def __init__(self, symbol: str) -> None:
        self.points = int(symbol) if symbol.isdigit() else 1 if symbol == "A" else 10


@dataclass(frozen=True, slots=True)
class Card:
    rank: Rank
    suit: Suit

    @staticmethod
    def parse(text: str) -> Card:
        """The card written as `KH` or `10c`."""
        try:
            return _BY_NAME[text.strip().upper()]
        except KeyError:
            raise ValueError(f"{text!r} is not a card. Write rank then suit, like KH.") from None

    @property
    def points(self) -> int:
        """What the card counts, with an ace as 1."""
        return self.rank.points

    def __str__(self) -> str:
        return self.rank.value + self.suit.value

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


CARDS = tuple(Card(rank, suit) for suit in Suit for rank in Rank)

_BY_NAME = {str(card): card for card in CARDS}
# In a position's code, each card is one letter.
_BY_LETTER = dict(zip(ascii_letters, CARDS, strict=True))
_LETTERS = {card: letter for letter, card in _BY_LETTER.items()}
_LETTERS_BY_POINTS = {
    points: [letter for letter, card in _BY_LETTER.items() if card.points == points]
    for points in range(1, 11)
}


class _Cards(tuple[Card, ...]):
    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """The cards written as `KH 3D`."""
        return cls(map(Card.parse, text.split()))

    def __str__(self) -> str:
        return " ".join(map(str, self))


class Hand(_Cards):
    """Cards that are counted together."""

    __slots__ = ()

    def add(self, card: Card) -> Hand:
        return Hand((*self, card))

    @property
    def tally(self) -> int:
        """Every ace as 1, then one ace as 11 if that stays within 21."""
        points = [card.points for card in self]
        return tally(sum(points), 1 in points)

    @property
    def is_bust(self) -> bool:
        return self.tally > 21


class Deck(_Cards):
    """Cards in the order in which they will be dealt."""

    __slots__ = ()

    @classmethod
    def stacked(cls, top: Iterable[Card]) -> Deck:
        """A full deck that starts with the given cards."""
        first = tuple(top)
        if len(set(first)) < len(first):
            raise ValueError("A deck holds each card once.")
        return cls((*first, *(card for card in CARDS if card not in first)))

    def draw(self) -> tuple[Card, Deck]:
        """The front card, and the deck without it."""
        return self[0], Deck(self[1:])


def tally(low: int, has_ace: bool) -> int:
    """The tally of cards that add up to `low` with every ace as 1."""
    return low + 10 if has_ace and low <= 11 else low


def letter_of(card: Card) -> str:
    return _LETTERS[card]


def card_of(letter: str) -> Card:
    try:
        return _BY_LETTER[letter]
    except KeyError:
        raise ValueError(f"{letter!r} does not stand for a card.") from None


def by_points(code: str) -> str:
    """The same code for all positions that differ only in suits and in which cards count 10."""
    spare = {points: iter(letters) for points, letters in _LETTERS_BY_POINTS.items()}
    return "".join(
        next(spare[_BY_LETTER[each].points]) if each in _BY_LETTER else each for each in code
    )
