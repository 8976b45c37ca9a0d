"""Positions to practise on."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from core.card_codes import card_of, letter_of
from core.cards import CARDS, Deck, Hand
from core.twentyone.game import Game21, Move
from core.twentyone.holes import hole_cards
from core.twentyone.solver import odds

# The wrong move in a drill gives up at least this share of the wager.
CLEAR = Fraction(1, 10)
# The tallies on which habit makes each move: hitting below 17 as in a casino, and holding from
# 15 as this dealer does.
_TEMPTING = {Move.HIT: range(12, 17), Move.HOLD: range(15, 19)}


@dataclass(frozen=True, slots=True)
class Position:
    """All that a solo player sees before a move."""

    face_up: Hand
    hand: Hand

    @property
    def code(self) -> str:
        """Letters and one hyphen, 20 characters at most."""
        return "-".join("".join(map(letter_of, cards)) for cards in (self.face_up, self.hand))

    @classmethod
    def parse(cls, code: str) -> Position:
        """The position with this `code`. Raises ValueError unless a round could reach it."""
        position = cls.unchecked(code)
        face_up, hand = position.face_up, position.hand
        if not face_up or len(hand) < 2 or hand.is_bust or len(set(code)) < len(code):
            raise ValueError(f"{code!r} is not a position in the Game of 21.")
        hole_cards(face_up, hand)  # Raises if no hole card fits.
        return position

    @classmethod
    def unchecked(cls, code: str) -> Position:
        dealer, _, player = code.partition("-")
        return cls(Hand(map(card_of, dealer)), Hand(map(card_of, player)))


def drill(seed: int | str) -> Position:
    """A position where a common habit is clearly wrong. Half of all seeds call for a hit."""
    rng = Random(seed)
    wrong = rng.choice(list(Move))
    tallies = _TEMPTING[wrong]
    while True:
        game = Game21.deal(Deck(rng.sample(CARDS, len(CARDS))), 1)
        while game.players[0].hand.tally < tallies.start:
            game = game.hit()
        face_up, hand = game.view().face_up, game.players[0].hand
        if hand.tally in tallies and odds(face_up, hand).cost(wrong) >= CLEAR:
            return Position(face_up, hand)
