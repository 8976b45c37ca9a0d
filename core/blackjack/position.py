"""A hand in play with no money attached, and its short text form."""

from __future__ import annotations

import re
from dataclasses import dataclass

from core.blackjack.game import BlackjackView, PlayerHand
from core.card_codes import card_of, letter_of
from core.cards import Hand

_ENOUGH = 3  # further wagers, for a split and two doubles
_CODE = re.compile(r"([a-zA-Z])((?:-[a-zA-Z]{2,}){1,2})-([01])([0-3])")


@dataclass(frozen=True, slots=True)
class Position:
    """All that bears on a move. The wager is 1, so `funds` counts further wagers."""

    view: BlackjackView
    funds: int

    @classmethod
    def of(cls, view: BlackjackView, funds: int | None = None) -> Position:
        hands = [hand.cards for hand in view.hands]
        spare = _ENOUGH if funds is None else min(funds // view.wager, _ENOUGH)
        return cls(_view(view.face_up, hands, view.turn), spare)

    @property
    def code(self) -> str:
        """The up card, each hand, and a digit each for the hand in play and the funds."""
        groups = (self.view.face_up, *(hand.cards for hand in self.view.hands))
        letters = ("".join(map(letter_of, cards)) for cards in groups)
        return "-".join((*letters, f"{self.view.turn}{self.funds}"))

    @classmethod
    def parse(cls, code: str) -> Position:
        """The position with this `code`. Raises ValueError unless it has a hand to play."""
        if match := _CODE.fullmatch(code):
            up, held, turn, funds = match.groups()
            hands = [Hand(map(card_of, letters)) for letters in held[1:].split("-")]
            letters = up + held.replace("-", "")
            in_play = hands[int(turn) :]
            if len(set(letters)) == len(letters) and in_play and in_play[0].tally < 21:
                return cls(_view(Hand([card_of(up)]), hands, int(turn)), int(funds))
        raise ValueError(f"{code!r} is not a position in blackjack.")


def _view(face_up: Hand, hands: list[Hand], turn: int) -> BlackjackView:
    played = (PlayerHand(1, cards, has_stood=at < turn) for at, cards in enumerate(hands))
    return BlackjackView(None, face_up, tuple(played), 1)
