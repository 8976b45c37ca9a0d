"""A round of casino blackjack: its buttons, its cards and its hint."""

from bot.features.rounds import game
from bot.features.rounds.screens import (
    TONES,
    best_move,
    hands_block,
    history_cards,
    move_button,
    result,
)
from bot.framework.actions import OnMove, Owned
from bot.framework.markup import chance, lines, sentences, small
from bot.framework.screen import Button, Row, Screen
from core.blackjack import BlackjackView, Move, Odds, Outcome, reasons
from core.blackjack.game import is_blackjack
from core.cards import Hand
from core.modes import blackjack
from core.money import dollars
from core.play.modes import Record
from core.play.rounds import Round
from core.translation import N_, _

MOVES = {
    Move.HIT: N_("Hit"),
    Move.STAND: N_("Stand"),
    Move.DOUBLE: N_("Double"),
    Move.SPLIT: N_("Split"),
}

_HAND_RESULTS = {
    Outcome.WIN: N_("Hand {number} wins {amount}."),
    Outcome.TIE: N_("Hand {number} ties."),
    Outcome.LOSE: N_("Hand {number} loses {amount}."),
}


# Buttons


class Deal(game.Deal, code="bj.deal"): ...


class AskWager(game.AskWager, code="bj.ask"): ...


class TypedWager(game.TypedWager, code="bj.typed"): ...


class ChangeWager(Owned, code="bj.wager"): ...


class Rebuy(Owned, code="bj.rebuy"): ...


class Play(OnMove, code="bj.play"):
    move: str


class BlackjackHint(OnMove, code="bj.hint"): ...


# The round


class CasinoBlackjack(game.RoundPresenter[BlackjackView, Move]):
    mode = blackjack.MODE
    actions = game.WagerActions(Deal, AskWager, TypedWager, ChangeWager, Rebuy)

    def title(self) -> str:
        return _("Blackjack")

    def cards(self, record: Record[BlackjackView]) -> str:
        return history_cards(record.view, (hand.cards for hand in record.view.hands))

    def in_play(self, amount: str) -> str:
        return _("In play: {amount} in /blackjack", amount=amount)

    def draw(self, shown: Round[BlackjackView], hint: reasons.Advice | None = None) -> Screen:
        view = shown.view
        footer, tone = self.footer(shown, view.staked), TONES[view.outcome()]
        if view.dealer:
            rows = self.end_rows(shown, view.wager)
            return Screen(lines(_ending(view, view.dealer), footer), rows, tone=tone)
        body = lines(
            position(view),
            footer,
            _short_of_funds(view, shown.funds.bankroll),
            *(["", hint_text(view, hint)] if hint else []),
        )
        return Screen(body, _move_rows(shown, hint), tone=tone)


GAME = CasinoBlackjack()


def hands(view: BlackjackView) -> str:
    if not view.is_split:
        return hands_block(view, (_("You"), view.hands[0].cards))
    numbered = enumerate(view.hands, start=1)
    return hands_block(view, *((_("Hand {number}", number=n), hand.cards) for n, hand in numbered))


def position(view: BlackjackView) -> str:
    if view.is_split:
        turn = _("Your move on hand {number}.", number=view.turn + 1)
    else:
        turn = _("Your move.")
    return lines(hands(view), f"**{turn}**")


def _ending(view: BlackjackView, dealer: Hand) -> str:
    is_bust = all(hand.cards.is_bust for hand in view.hands)
    gain = view.payout() - view.staked
    return lines(
        hands(view),
        None if is_bust else _dealer_story(view, dealer),
        _hand_results(view) if view.is_split else None,
        f"**{result(gain, is_bust=is_bust)}**",
    )


def _dealer_story(view: BlackjackView, dealer: Hand) -> str:
    if is_blackjack(dealer):
        both = view.has_blackjack
        return _("You both have blackjack.") if both else _("The dealer has blackjack.")
    if view.has_blackjack:
        return _("Blackjack! It pays 3 to 2.")
    if not (drawn := Hand(dealer[2:])):
        return _("The dealer stands.")
    if dealer.is_bust:
        return _("The dealer takes {cards} and busts.", cards=drawn)
    return _("The dealer takes {cards} and stands.", cards=drawn)


def _hand_results(view: BlackjackView) -> str:
    numbered_outcomes = enumerate(zip(view.hands, view.outcomes(), strict=True), start=1)
    return sentences(
        *(
            _(_HAND_RESULTS[outcome], number=number, amount=dollars(hand.wager))
            for number, (hand, outcome) in numbered_outcomes
        )
    )


def _short_of_funds(view: BlackjackView, bankroll: int) -> str | None:
    if view.moves(bankroll) == view.moves():
        return None
    return small(_("To double or split, you need another {amount}.", amount=dollars(view.wager)))


def _move_rows(shown: Round[BlackjackView], hint: reasons.Advice | None) -> list[Row]:
    at = shown.funds.user_id, shown.game_id, shown.ply
    legal = shown.view.moves(shown.funds.bankroll)
    best = _(MOVES[hint.odds.best]) if hint else None
    moves = [
        move_button(_(label), Play(*at, move), best, is_legal=move in legal)
        for move, label in MOVES.items()
    ]
    return [moves, [Button(_("Hint"), BlackjackHint(*at))]]


# The hint


def hint_text(view: BlackjackView, advice: reasons.Advice) -> str:
    if view.is_split:
        legend = _("The expected gain of this hand, as a share of your first wager.")
    else:
        legend = _("The expected gain of each move, as a share of your first wager.")
    why = reason_text(advice.reason) if advice.reason else None
    return lines(
        sentences(best_move(_(MOVES[advice.odds.best])), why),
        "",
        gains_text(advice.odds),
        small(legend),
    )


def gains_text(odds: Odds) -> str:
    return lines(*(_gain_line(odds, move) for move in odds.gains))


def reason_text(reason: reasons.Reason | None) -> str | None:
    match reason:
        case None:
            return None
        case reasons.CannotBust():
            return _("The next card cannot bust you, and it may help.")
        case reasons.StandingLoses(lose, bust):
            return _(
                "Standing loses {lose} of the time, so a {bust} chance of a bust is worth taking.",
                lose=chance(lose),
                bust=chance(bust),
            )
        case reasons.AlreadyAhead(win, lose):
            return _(
                "As it is, this hand wins {win} of the time and loses {lose}.",
                win=chance(win),
                lose=chance(lose),
            )
        case reasons.DealerMayBust(dealer_bust, _bust):
            return _(
                "The dealer busts {bust} of the time, so leave the risk to the dealer.",
                bust=chance(dealer_bust),
            )
        case reasons.LikelyBust(bust):
            return _("Another card busts you {bust} of the time.", bust=chance(bust))
        case reasons.OneCardWins(win, lose):
            return _(
                "With one more card you win {win} of the time and lose {lose}.",
                win=chance(win),
                lose=chance(lose),
            )
        case reasons.BetterApart(apart, _together) if apart > 0:
            return _("These cards win more as two hands.")
        case reasons.BetterApart():
            return _("These cards lose less as two hands.")


def _gain_line(odds: Odds, move: Move) -> str:
    name, gain = _(MOVES[move]), f"{odds.gains[move]:+z.1%}"
    if odds.is_estimate(move):
        return _("{move}: {gain} (estimate)", move=name, gain=gain)
    return _("{move}: {gain}", move=name, gain=gain)
