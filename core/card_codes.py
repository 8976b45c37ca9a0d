"""Cards as one letter each, so that a whole position fits in a button's id."""

from string import ascii_letters

from core.cards import CARDS, Card

_CARDS = dict(zip(ascii_letters, CARDS, strict=True))
_LETTERS = {card: letter for letter, card in _CARDS.items()}


def letter_of(card: Card) -> str:
    return _LETTERS[card]


def card_of(letter: str) -> Card:
    try:
        return _CARDS[letter]
    except KeyError:
        raise ValueError(f"{letter!r} does not stand for a card.") from None
