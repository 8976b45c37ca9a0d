"""Positions to practise on, and grading a move in one. A position is passed around as its code."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from random import Random

from core.cards import CARDS, Deck, Hand, by_points, card_of, letter_of
from core.twentyone.game import Game21, Move
from core.twentyone.reasons import hole_cards
from core.twentyone.solver import Odds, odds

# The wrong move in a drill gives up at least this share of the wager.
CLEAR = Fraction(1, 10)
# The tallies on which habit makes each move: hitting below 17 as in a casino, and holding from
# 15 as this dealer does.
_TEMPTING = {Move.HIT: range(12, 17), Move.HOLD: range(15, 19)}

# Outside these tallies the best move is nearly always plain, so it shows no skill.
COUNTED_TALLIES = range(12, 19)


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


@dataclass(frozen=True, slots=True)
class Verdict:
    position: Position
    move: Move
    odds: Odds

    @property
    def cost(self) -> float:
        return float(self.odds.cost(self.move))

    @property
    def is_mistake(self) -> bool:
        return self.cost > 0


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


def new_position(seed: int) -> str:
    return drill(seed).code


def moves(code: str) -> list[str]:
    Position.parse(code)
    return list(Move)


def judge(code: str, move: str) -> Verdict:
    position = Position.parse(code)
    return Verdict(position, Move(move), odds(position.face_up, position.hand))


def cost(code: str, move: str) -> float:
    face_up, hand = code.split("-")
    in_order = "".join(sorted(hand, key=lambda letter: card_of(letter).points))
    hit, hold = _cached_costs(by_points(f"{face_up}-{in_order}"))
    return hit if move == Move.HIT else hold


@lru_cache(2**12)
def _cached_costs(code: str) -> tuple[float, float]:
    position = Position.unchecked(code)
    found = odds(position.face_up, position.hand)
    return float(found.cost(Move.HIT)), float(found.cost(Move.HOLD))
