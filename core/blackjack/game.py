"""The rules of casino blackjack."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from core.cards import Card, Deck, Hand
from core.errors import Refusal
from core.money import dollars
from core.translation import N_, _
from core.twentyone.game import HandOver, Outcome, compare

DEALER_STANDS_AT = 17


class CannotDouble(Refusal):
    _sentence = N_("You can double only on a hand's first two cards.")


class CannotSplit(Refusal):
    _sentence = N_("You can split only your first two cards, if they are of equal value, and once.")


@dataclass(eq=False)
class CannotAfford(Refusal):
    stake: int
    funds: int

    def __str__(self) -> str:
        return _(
            "That move takes another {stake}, and you have {funds}.",
            stake=dollars(self.stake),
            funds=dollars(self.funds),
        )


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"


def is_blackjack(cards: Hand) -> bool:
    return len(cards) == 2 and cards.tally == 21


@dataclass(frozen=True, slots=True)
class PlayerHand:
    """One of the player's hands, and the cents staked on it."""

    wager: int
    cards: Hand
    has_stood: bool = False

    @property
    def is_done(self) -> bool:
        return self.has_stood or self.cards.tally >= 21


@dataclass(frozen=True, slots=True)
class BlackjackView:
    """What the player can see. `hole` is None until the round is over.

    `wager` is the first wager. Wherever `funds` is asked for, it is the cents that the player has
    beyond those already staked, and None is enough for anything.
    """

    hole: Card | None
    face_up: Hand
    hands: tuple[PlayerHand, ...]
    wager: int

    @property
    def is_over(self) -> bool:
        return self.hole is not None

    @property
    def dealer(self) -> Hand | None:
        """The dealer's whole hand, once it is shown."""
        return Hand((self.hole, *self.face_up)) if self.hole else None

    @property
    def turn(self) -> int:
        """Which hand is in play, counted from 0. Once the round is over, raises `HandOver`."""
        if self.is_over:
            raise HandOver
        return [hand.is_done for hand in self.hands].index(False)

    @property
    def cards(self) -> Hand:
        """The cards of the hand in play."""
        return self.hands[self.turn].cards

    @property
    def is_split(self) -> bool:
        return len(self.hands) > 1

    @property
    def has_blackjack(self) -> bool:
        return not self.is_split and is_blackjack(self.hands[0].cards)

    @property
    def staked(self) -> int:
        return sum(hand.wager for hand in self.hands)

    def extra_stake(self, move: Move) -> int:
        """The cents that `move` takes from the bankroll."""
        return self.wager if move in (Move.DOUBLE, Move.SPLIT) else 0

    def refusal(self, move: Move, funds: int | None = None) -> Refusal | None:
        """Why `move` cannot be made now, or None if it can."""
        if self.is_over:
            return HandOver()
        first, second, *drawn = self.cards
        if move == Move.DOUBLE and drawn:
            return CannotDouble()
        if move == Move.SPLIT and (drawn or self.is_split or first.points != second.points):
            return CannotSplit()
        if funds is not None and (stake := self.extra_stake(move)) > funds:
            return CannotAfford(stake, funds)
        return None

    def moves(self, funds: int | None = None) -> tuple[Move, ...]:
        """The moves that can be made now."""
        return tuple(move for move in Move if not self.refusal(move, funds))

    def outcomes(self) -> tuple[Outcome, ...]:
        """How each hand of a finished round fared."""
        dealer = self.dealer
        if dealer is None:
            raise ValueError("The round is not over.")
        # A blackjack ends the round on two cards each, so the tallies decide that too.
        return tuple(compare(hand.cards.tally, dealer.tally) for hand in self.hands)

    def payouts(self) -> tuple[int, ...]:
        """The cents that come back from each hand of a finished round, its stake included."""
        return tuple(
            hand.wager * 2
            if outcome is Outcome.WIN and not self.has_blackjack
            else outcome.payout(hand.wager)  # A blackjack pays 3 to 2, like any win in 21.
            for hand, outcome in zip(self.hands, self.outcomes(), strict=True)
        )

    def payout(self) -> int:
        return sum(self.payouts())

    def outcome(self) -> Outcome | None:
        """The round as a whole, by whether it gained money. None until it is over."""
        if not self.is_over:
            return None
        gain = self.payout() - self.staked
        return Outcome.WIN if gain > 0 else Outcome.LOSE if gain else Outcome.TIE


@dataclass(frozen=True, slots=True)
class Blackjack:
    """A round. `deck` holds the undealt cards, and the dealer's first card is the hole card."""

    deck: Deck
    dealer: Hand
    hands: tuple[PlayerHand, ...]
    wager: int

    @classmethod
    def deal(cls, deck: Deck, wager: int) -> Blackjack:
        """Two cards each. If either side has a blackjack, the round is already over."""
        dealer = Hand(deck[1:4:2])
        hand = PlayerHand(wager, Hand(deck[0:4:2]), has_stood=is_blackjack(dealer))
        return cls(Deck(deck[4:]), dealer, (hand,), wager)

    @property
    def is_over(self) -> bool:
        return all(hand.is_done for hand in self.hands)

    @property
    def staked(self) -> int:
        return self.view().staked

    def play(self, move: Move, funds: int | None = None) -> Blackjack:
        """The round after `move` on the hand in play. After the last move the dealer has played."""
        view, move = self.view(), Move(move)
        if refusal := view.refusal(move, funds):
            raise refusal
        hands, deck = list(self.hands), self.deck
        hand = hands[view.turn]
        if move is Move.STAND:
            hands[view.turn] = replace(hand, has_stood=True)
        elif move is Move.SPLIT:
            hands = []
            for kept in hand.cards:
                card, deck = deck.draw()
                hands.append(PlayerHand(hand.wager, Hand((kept, card)), kept.points == 1))
        else:
            card, deck = deck.draw()
            wager = hand.wager + view.extra_stake(move)
            hands[view.turn] = PlayerHand(wager, hand.cards.add(card), move is Move.DOUBLE)

        dealer = self.dealer
        if all(hand.is_done for hand in hands) and not all(hand.cards.is_bust for hand in hands):
            while dealer.tally < DEALER_STANDS_AT:
                card, deck = deck.draw()
                dealer = dealer.add(card)
        return Blackjack(deck, dealer, tuple(hands), self.wager)

    def outcome(self) -> Outcome:
        outcome = self.view().outcome()
        if outcome is None:
            raise ValueError("The round is not over.")
        return outcome

    def payout(self) -> int:
        """The cents that come back to the bankroll, every stake included."""
        return self.view().payout()

    def view(self) -> BlackjackView:
        hole = self.dealer[0] if self.is_over else None
        return BlackjackView(hole, Hand(self.dealer[1:]), self.hands, self.wager)
