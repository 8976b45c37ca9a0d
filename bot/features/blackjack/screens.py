"""A round of casino blackjack."""

from bot.features.blackjack import actions
from bot.features.blackjack.hints import MOVES, hint_text
from bot.features.rounds.actions import WagerActions
from bot.features.rounds.game import RoundPresenter
from bot.features.rounds.screens import TONES, hands_block, history_cards, move_button, result
from bot.framework.markup import lines, sentences, small
from bot.framework.screen import Button, Row, Screen
from core.blackjack import BlackjackView, Move, Outcome
from core.blackjack.game import is_blackjack
from core.blackjack.reasons import Advice
from core.cards import Hand
from core.modes import blackjack
from core.modes.contract import Record
from core.modes.rounds import Round
from core.money import dollars
from core.translation import N_, _

_HAND_RESULTS = {
    Outcome.WIN: N_("Hand {number} wins {amount}."),
    Outcome.TIE: N_("Hand {number} ties."),
    Outcome.LOSE: N_("Hand {number} loses {amount}."),
}


def hands(view: BlackjackView) -> str:
    if not view.is_split:
        return hands_block(view, (_("You"), view.hands[0].cards))
    numbered = enumerate(view.hands, start=1)
    return hands_block(view, *((_("Hand {number}", number=n), hand.cards) for n, hand in numbered))


def position(view: BlackjackView) -> str:
    """An open round's cards, and which hand is to be played."""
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
    fared = enumerate(zip(view.hands, view.outcomes(), strict=True), start=1)
    return sentences(
        *(
            _(_HAND_RESULTS[outcome], number=number, amount=dollars(hand.wager))
            for number, (hand, outcome) in fared
        )
    )


def _short_of_funds(view: BlackjackView, bankroll: int) -> str | None:
    if view.moves(bankroll) == view.moves():
        return None
    return small(_("To double or split, you need another {amount}.", amount=dollars(view.wager)))


def _move_rows(shown: Round[BlackjackView], hint: Advice | None) -> list[Row]:
    at = shown.funds.user_id, shown.game_id, shown.ply
    legal = shown.view.moves(shown.funds.bankroll)
    best = _(MOVES[hint.odds.best]) if hint else None
    moves = [
        move_button(_(label), actions.Play(*at, move), best, is_legal=move in legal)
        for move, label in MOVES.items()
    ]
    return [moves, [Button(_("Hint"), actions.BlackjackHint(*at))]]


class CasinoBlackjack(RoundPresenter[BlackjackView, Move]):
    mode = blackjack.MODE
    actions = WagerActions(
        actions.Deal, actions.AskWager, actions.TypedWager, actions.ChangeWager, actions.Rebuy
    )

    def title(self) -> str:
        return _("Blackjack")

    def cards(self, record: Record[BlackjackView]) -> str:
        return history_cards(record.view, (hand.cards for hand in record.view.hands))

    def in_play(self, amount: str) -> str:
        return _("In play: {amount} in /blackjack", amount=amount)

    def draw(self, shown: Round[BlackjackView], hint: Advice | None = None) -> Screen:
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
