"""A board with a card to place, and its short text form."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from core.cards import Card, card_of, letter_of
from core.solitaire.game import BlackjackSolitaire
from core.solitaire.scoring import SCORED_SLOTS, SLOTS, score

_EMPTY = "-"


@dataclass(frozen=True, slots=True)
class Position:
    """All that the player sees before a move."""

    board: Mapping[int, Card]
    card: Card

    @classmethod
    def before(cls, game: BlackjackSolitaire, number: int) -> Position:
        """The position as it stood before a move that was made, counted from 1."""
        if not 1 <= number <= len(game.moves):
            raise ValueError(f"The game has no move {number}.")
        earlier = BlackjackSolitaire(game.deck, game.moves[: number - 1])
        return cls(earlier.board, game.deck[number - 1])

    @property
    def code(self) -> str:
        """21 letters and hyphens: the card to place, then each slot."""
        cards = (self.card, *map(self.board.get, SLOTS))
        return "".join(letter_of(card) if card else _EMPTY for card in cards)

    @classmethod
    def parse(cls, code: str) -> Position:
        """The position with this `code`. Raises ValueError unless a game could reach it."""
        letters = code.replace(_EMPTY, "")
        has_gap = _EMPTY in code[SCORED_SLOTS.start : SCORED_SLOTS.stop]
        if len(code) != 1 + len(SLOTS) or len(set(letters)) < len(letters) or not has_gap:
            raise ValueError(f"{code!r} is not a position in Solitaire.")
        board = {slot: card_of(code[slot]) for slot in SLOTS if code[slot] != _EMPTY}
        return cls(board, card_of(code[0]))

    @property
    def tempting_slots(self) -> list[int]:
        """Where a common habit puts the card: wherever the totals look best right now."""
        empty = (slot for slot in SLOTS if slot not in self.board)
        scores = {slot: score({**self.board, slot: self.card}) for slot in empty}
        most = max(scores.values())
        return [slot for slot in scores if scores[slot] == most]
