"""The best move in a round of blackjack, and what each move is worth."""

from bot.features.blackjack.reasons import reason_text
from bot.features.rounds.screens import best_move
from bot.framework.markup import lines, sentences, small
from core.blackjack import BlackjackView, Move, Odds
from core.blackjack.reasons import Advice
from core.translation import N_, _

MOVES = {
    Move.HIT: N_("Hit"),
    Move.STAND: N_("Stand"),
    Move.DOUBLE: N_("Double"),
    Move.SPLIT: N_("Split"),
}


def hint_text(view: BlackjackView, advice: Advice) -> str:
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
    return lines(*(_gain(odds, move) for move in odds.gains))


def _gain(odds: Odds, move: Move) -> str:
    name, gain = _(MOVES[move]), f"{odds.gains[move]:+z.1%}"
    if odds.is_estimate(move):
        return _("{move}: {gain} (estimate)", move=name, gain=gain)
    return _("{move}: {gain}", move=name, gain=gain)
