"""The best move in a round of 21, with its odds and its reason."""

from bot.framework import markup
from bot.framework.markup import lines, small
from bot.framework.screen import Screen
from bot.framework.translation import N_, _
from core.modes.solo21 import Round
from core.money import dollars
from core.twentyone import Move, Odds

_MOVES = {Move.HIT: N_("Hit"), Move.HOLD: N_("Hold")}


def hint(shown: Round, odds: Odds) -> Screen:
    wager = shown.view.players[0].wager
    best = _("**Best move: {move}.**", move=_(_MOVES[odds.best]))
    parts: list[str | None] = [markup.sentences(best, reason(odds))]
    for move in Move:
        chances = odds.of(move)
        win, tie, lose = (f"{float(share):.1%}" for share in chances)
        gain = dollars(round(chances.gain(wager)), signed=True)
        parts += [
            "",
            _(
                "{move}: win {win} · tie {tie} · lose {lose}",
                move=_(_MOVES[move]),
                win=win,
                tie=tie,
                lose=lose,
            ),
            _("Expected gain {amount}", amount=gain),
        ]
    parts.append(small(_("The rest of this round does not count toward your skill rating.")))
    return Screen(lines(*parts)).as_private_message()


def reason(odds: Odds) -> str:
    """One sentence on why the best move is best."""
    bust, win = f"{float(odds.bust):.0%}", f"{float(odds.hold.win):.0%}"
    if odds.hold.win == 1:
        return _("Whatever the hole card is, you have already won.")
    if odds.cost(Move.HIT) == odds.cost(Move.HOLD):
        return _("Both moves are worth the same here.")
    if odds.best is Move.HOLD:
        if odds.bust >= 0.25:
            return _("Another card busts you {bust} of the time, more than it is worth.", bust=bust)
        return _("Another card is more likely to spoil this hand than to help it.")
    if odds.hold.lose == 1:
        return _("Whatever the hole card is, holding loses.")
    if odds.hold.tie == 1:
        return _("Holding can only tie, and a win pays more than a loss costs.")
    if not odds.bust:
        return _("The next card cannot bust you, and it may help.")
    if not odds.hold.win:
        return _("Holding cannot win, so risk the {bust} bust.", bust=bust)
    return _("Holding wins only {win} of the time, so risk the {bust} bust.", win=win, bust=bust)
