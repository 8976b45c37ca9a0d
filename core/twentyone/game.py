"""The rules of the Game of 21, for one seat or several."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from core.cards import Card, Deck, Hand
from core.errors import Refusal
from core.translation import N_

DEALER_HOLDS_AT = 15
MAX_SEATS = 7


class HandOver(Refusal):
    _sentence = N_("That hand is over.")


class Move(StrEnum):
    HIT = "hit"
    HOLD = "hold"


class Outcome(StrEnum):
    WIN = "win"
    TIE = "tie"
    LOSE = "lose"

    def payout(self, wager: int) -> int:
        """The cents that come back to the bankroll, the wager included."""
        if self is Outcome.WIN:
            return wager + wager * 3 // 2
        return wager if self is Outcome.TIE else 0


def dealer_hits(hand: Hand) -> bool:
    """For this decision alone, every ace counts 11."""
    return sum(11 if card.points == 1 else card.points for card in hand) < DEALER_HOLDS_AT


def compare(player: int, dealer: int) -> Outcome:
    """The outcome between two tallies. A bust player loses even to a bust dealer."""
    if player > 21:
        return Outcome.LOSE
    if dealer > 21 or player > dealer:
        return Outcome.WIN
    return Outcome.TIE if player == dealer else Outcome.LOSE


@dataclass(frozen=True, slots=True)
class Player:
    """One seat's wager in cents, and its cards."""

    wager: int
    hand: Hand
    has_held: bool = False

    @property
    def is_done(self) -> bool:
        return self.has_held or self.hand.is_bust


@dataclass(frozen=True, slots=True)
class Game21View:
    """What the players can see. `hole` is None until the round is over."""

    hole: Card | None
    face_up: Hand
    players: tuple[Player, ...]

    @property
    def dealer(self) -> Hand | None:
        """The dealer's whole hand, once it is shown."""
        return Hand((self.hole, *self.face_up)) if self.hole else None

    def outcome(self, seat: int = 0) -> Outcome | None:
        dealer = self.dealer
        return compare(self.players[seat].hand.tally, dealer.tally) if dealer else None


@dataclass(frozen=True, slots=True)
class Game21:
    """A round. `deck` holds the undealt cards, and the dealer's first card is the hole card."""

    deck: Deck
    dealer: Hand
    players: tuple[Player, ...]

    @classmethod
    def deal(cls, deck: Deck, *wagers: int) -> Game21:
        """Two cards to each seat and to the dealer, who then plays its whole hand."""
        seats = len(wagers)
        if not 1 <= seats <= MAX_SEATS:
            raise ValueError(f"A round has 1 to {MAX_SEATS} seats.")
        *hands, dealer = (Hand((deck[at], deck[at + seats + 1])) for at in range(seats + 1))
        deck = Deck(deck[2 * (seats + 1) :])
        while dealer_hits(dealer):
            card, deck = deck.draw()
            dealer = dealer.add(card)
        return cls(deck, dealer, tuple(map(Player, wagers, hands)))

    @property
    def is_over(self) -> bool:
        return all(player.is_done for player in self.players)

    def play(self, move: Move, seat: int = 0) -> Game21:
        """The round after `seat`, counted from 0, hits or holds."""
        player, deck = self.players[seat], self.deck
        if player.is_done:
            raise HandOver
        if Move(move) is Move.HIT:
            card, deck = deck.draw()
            player = replace(player, hand=player.hand.add(card))
        else:
            player = replace(player, has_held=True)
        players = list(self.players)
        players[seat] = player
        return Game21(deck, self.dealer, tuple(players))

    def hit(self, seat: int = 0) -> Game21:
        return self.play(Move.HIT, seat)

    def hold(self, seat: int = 0) -> Game21:
        return self.play(Move.HOLD, seat)

    def outcome(self, seat: int = 0) -> Outcome:
        if not self.is_over:
            raise ValueError("The round is not over.")
        return compare(self.players[seat].hand.tally, self.dealer.tally)

    def payout(self, seat: int = 0) -> int:
        return self.outcome(seat).payout(self.players[seat].wager)

    def view(self) -> Game21View:
        hole = self.dealer[0] if self.is_over else None
        return Game21View(hole, Hand(self.dealer[1:]), self.players)
