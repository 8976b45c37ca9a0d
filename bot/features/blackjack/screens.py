"""A round of casino blackjack: its buttons, its cards and its hint."""

from bot.features.rounds import game
from bot.features.rounds.screens import (
    TONES,
    best_move,
    hands_block,
    hint_table,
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
_HAND_BUSTS = N_("Hand {number} busts and loses {amount}.")


# Buttons


class Deal(game.Deal, code="bj.deal"): ...


class AskWager(game.AskWager, code="bj.ask"): ...


class TypedWager(game.TypedWager, code="bj.typed"): ...


class ChangeWager(Owned, code="bj.wager"): ...


class Rebuy(Owned, code="bj.rebuy"): ...


class Play(OnMove, code="bj.play"):
    move: str


class BlackjackHint(OnMove, code="bj.hint"): ...


class ExplainHint(OnMove, code="bj.why"): ...


# The round


class CasinoBlackjack(game.RoundPresenter[BlackjackView, Move]):
    mode = blackjack.MODE
    actions = game.WagerActions(Deal, AskWager, TypedWager, ChangeWager, Rebuy)

    def title(self) -> str:
        return _("Blackjack")

    def cards(self, record: Record[BlackjackView]) -> str:
        view = record.view
        return lines(history_cards(view, (hand.cards for hand in view.hands)), _doubles(view))

    def in_play(self, amount: str) -> str:
        return _("In play: {amount} in /blackjack", amount=amount)

    def draw(
        self,
        shown: Round[BlackjackView],
        hint: reasons.Advice | None = None,
        *,
        in_full: bool = False,
    ) -> Screen:
        view = shown.view
        tone = TONES[view.outcome()]
        if view.dealer:
            body = lines(
                _ending(view, view.dealer), self.end_footer(shown, view.staked, view.wager)
            )
            return Screen(body, self.end_rows(shown, view.wager), tone=tone)
        grey = sentences(_short_of_funds(view, shown.funds.bankroll), against_the_rules(view))
        body = lines(
            hands(view) if hint and not view.is_split else position(view),
            self.footer(shown, view.staked),
            *(_hint_lines(view, hint, in_full) if hint else [small(grey)]),
        )
        return Screen(body, _move_rows(shown, hint, in_full), tone=tone)


GAME = CasinoBlackjack()


def hands(view: BlackjackView) -> str:
    named = (
        (_("Hand {number}", number=number) if view.is_split else _("You"), hand.cards)
        for number, hand in enumerate(view.hands, start=1)
    )
    return lines(hands_block(view, *named), _doubles(view))


def position(view: BlackjackView) -> str:
    if view.is_split:
        turn = _("Your move on hand {number}.", number=view.turn + 1)
    else:
        turn = _("Your move.")
    bust = _("Hand {number} is bust.", number=1) if view.hands[0].cards.is_bust else None
    return lines(hands(view), bust, f"**{turn}**")


def against_the_rules(view: BlackjackView) -> str | None:
    """Why Double or Split is grey, whatever the bankroll."""
    allowed = view.moves()
    if Move.DOUBLE not in allowed:
        return _("You can double or split only on two cards.")
    if Move.SPLIT not in allowed:
        return _("You can split only once.") if view.is_split else _("A split needs a pair.")
    return None


def _short_of_funds(view: BlackjackView, bankroll: int) -> str | None:
    if view.moves(bankroll) == view.moves():
        return None
    if Move.SPLIT in view.moves():
        message = N_("Doubling or splitting takes {stake}, and you have {funds}.")
    else:
        message = N_("Doubling takes {stake}, and you have {funds}.")
    return _(message, stake=dollars(view.wager), funds=dollars(bankroll))


def _doubles(view: BlackjackView) -> str | None:
    if view.is_split:
        message = N_("Hand {number} was doubled to {amount}.")
    else:
        message = N_("You doubled to {amount}.")
    doubled = (
        _(message, number=number, amount=dollars(hand.wager))
        for number, hand in enumerate(view.hands, start=1)
        if hand.wager > view.wager
    )
    return sentences(*doubled) or None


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
            _(
                _HAND_BUSTS if hand.cards.is_bust else _HAND_RESULTS[outcome],
                number=number,
                amount=dollars(hand.wager),
            )
            for number, (hand, outcome) in numbered_outcomes
        )
    )


def _move_rows(
    shown: Round[BlackjackView], hint: reasons.Advice | None, in_full: bool
) -> list[Row]:
    at = shown.funds.user_id, shown.game_id, shown.ply
    legal = shown.view.moves(shown.funds.bankroll)
    best = _(MOVES[hint.odds.best]) if hint else None
    moves = [
        move_button(_(label), Play(*at, move), best, is_legal=move in legal)
        for move, label in MOVES.items()
        if move in legal or not hint  # A hint needs the room of the grey ones and their reasons.
    ]
    if hint and not in_full:
        return [moves, [Button(_("Why?"), ExplainHint(*at))]]
    return [moves, [Button(_("Hint"), BlackjackHint(*at))]]


# The hint


def _hint_lines(view: BlackjackView, advice: reasons.Advice, in_full: bool) -> list[str | None]:
    odds = advice.odds
    verdict = sentences(best_move(_(MOVES[odds.best])), reason_text(advice.reason))
    if not in_full:
        rows = ((_(MOVES[move]), _gain(odds, move)) for move in odds.gains)
        # Translators: this heads a table on a phone. Keep it to twelve characters.
        return [verdict, hint_table([_("Average gain")], *rows)]
    if view.is_split:
        legend = _("The expected gain of this hand, as a share of your first wager.")
    else:
        legend = _("The expected gain of each move, as a share of your first wager.")
    best = dollars(round(odds.gains[odds.best] * view.wager), signed=True)
    example = _("For the best move, that is {amount} on average.", amount=best)
    return [verdict, gains_text(odds), sentences(legend, example)]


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
                "One more card wins {win} of the time and loses {lose}, "
                "so it is worth twice the wager.",
                win=chance(win),
                lose=chance(lose),
            )
        case reasons.BetterApart(apart, _together) if apart > 0:
            return _("These cards win more as two hands.")
        case reasons.BetterApart():
            return _("These cards lose less as two hands.")


def _gain(odds: Odds, move: Move) -> str:
    return f"{odds.gains[move]:+z.1%}"


def _gain_line(odds: Odds, move: Move) -> str:
    name, gain = _(MOVES[move]), _gain(odds, move)
    if odds.is_estimate(move):
        return _("{move}: {gain} (estimate)", move=name, gain=gain)
    return _("{move}: {gain}", move=name, gain=gain)
