"""Cards as one letter each, so that a whole position fits in a button's id."""

from string import ascii_letters

from core.cards import CARDS, Card

_CARDS = dict(zip(ascii_letters, CARDS, strict=True))
_LETTERS = {card: letter for letter, card in _CARDS.items()}
_WORTH = {
    points: [letter for letter, card in _CARDS.items() if card.points == points]
    for points in range(1, 11)
}


def letter_of(card: Card) -> str:
    return _LETTERS[card]


def card_of(letter: str) -> Card:
    try:
        return _CARDS[letter]
    except KeyError:
        raise ValueError(f"{letter!r} does not stand for a card.") from None


def by_points(code: str) -> str:
    """The same code for all positions that differ only in suits and in which cards count 10."""
    spare = {points: iter(letters) for points, letters in _WORTH.items()}
    return "".join(next(spare[_CARDS[each].points]) if each in _CARDS else each for each in code)
