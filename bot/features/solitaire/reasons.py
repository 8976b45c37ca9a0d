"""Why one slot beats another: in words, or as what each does to its row and column."""

from bot.features.solitaire.board import Board
from bot.framework.markup import block, sentences
from core.cards import Card
from core.solitaire.reasons import Change, Fault, Merit, Reason, Remark, changes
from core.solitaire.scoring import DISCARD_SLOTS
from core.translation import N_, _, ngettext, pgettext

# Each pair is for a row and for a column, since the words around them change in some languages.
_OF_A_LINE = {
    Merit.COMPLETES: (
        N_("Slot {slot} completes row {line} at {tally}."),
        N_("Slot {slot} completes column {line} at {tally}."),
    ),
    Merit.SETS_UP: (
        N_("After slot {slot}, a ten would complete row {line} at {tally}."),
        N_("After slot {slot}, a ten would complete column {line} at {tally}."),
    ),
    Merit.USES_LOST_LINE: (
        N_("Slot {slot} is in row {line}, which is lost anyway."),
        N_("Slot {slot} is in column {line}, which is lost anyway."),
    ),
    Merit.SPARES: (
        N_("Slot {slot} leaves row {line} open at {tally}."),
        N_("Slot {slot} leaves column {line} open at {tally}."),
    ),
    Fault.BUSTS: (
        N_("Slot {slot} busts row {line}."),
        N_("Slot {slot} busts column {line}."),
    ),
    Fault.CLOSES_LOW: (
        N_("Slot {slot} closes row {line} at only {tally}."),
        N_("Slot {slot} closes column {line} at only {tally}."),
    ),
    Fault.CROWDS: (
        N_("Slot {slot} takes row {line} to {tally}, where a ten would bust it."),
        N_("Slot {slot} takes column {line} to {tally}, where a ten would bust it."),
    ),
}
_SURE_TO_BUST = (
    N_("Slot {slot} takes row {line} to {tally}, so it is sure to bust once it is full."),
    N_("Slot {slot} takes column {line} to {tally}, so it is sure to bust once it is full."),
)
_DISCARD_SPARES = (
    N_("A discard leaves row {line} open at {tally}."),
    N_("A discard leaves column {line} open at {tally}."),
)
_OF_A_SLOT = {
    Merit.MAKES_PAIR: N_("Slot {slot} makes 21 in two cards in column {line}, for 10 points."),
    Merit.STARTS_PAIR: N_("Slot {slot} starts column {line}, where an ace and a ten score 10."),
    Merit.KEEPS_SHORT_COLUMN: N_("Slot {slot} keeps column {line} for an ace and a ten."),
    Merit.FITS: N_("Slot {slot} takes this card without busting a line."),
    Fault.SPENDS_SHORT_COLUMN: N_(
        "Slot {slot} spends column {line}, which could have made 21 in two cards."
    ),
    Fault.COMPLETES_NOTHING: N_("Slot {slot} completes no line."),
    Fault.SETS_UP_NOTHING: N_("Slot {slot} sets up no 20 or 21."),
    Fault.WASTES_PAIR_CARD: N_("Slot {slot} uses up a card that a short column needs."),
    Fault.USES_LIVE_LINES: N_("Slot {slot} takes up room in two lines that can still score."),
}
_OF_A_DISCARD = {
    Merit.KEEPS_SHORT_COLUMN: N_("A discard keeps column {line} for an ace and a ten."),
    Fault.SPENDS_DISCARD: N_("A discard is wasted on a card that the board can use."),
}


def reason_text(reason: Reason | None) -> str | None:
    if not reason:
        return None
    return sentences(*(remark_text(remark) for remark in (reason.merit, reason.fault) if remark))


def remark_text(remark: Remark) -> str:
    line = remark.line.number if remark.line else None
    return _(_message(remark), slot=remark.slot, line=line, tally=remark.tally)


def changes_table(board: Board, card: Card, *slots: int) -> str:
    """What each move does to its row and column, in 23 columns."""
    rows = []
    for slot in slots:
        if slot in DISCARD_SLOTS:
            rows.append(_("Discard: no change"))
        else:
            row, column = map(_change_text, changes(board, card, slot))
            rows += [f"{slot:<2} {row}", f"   {column}"]
    return block(*rows)


def _message(remark: Remark) -> str:
    kind, is_discard = remark.kind, remark.slot in DISCARD_SLOTS
    if not remark.line or kind not in _OF_A_LINE:
        return (_OF_A_DISCARD if is_discard else _OF_A_SLOT)[kind]
    if is_discard:
        for_row, for_column = _DISCARD_SPARES
    elif kind is Fault.BUSTS and remark.tally <= 21:
        for_row, for_column = _SURE_TO_BUST
    else:
        for_row, for_column = _OF_A_LINE[kind]
    return for_row if remark.line.is_row else for_column


def _change_text(change: Change) -> str:
    line = change.line
    name = _(N_("Row {number}") if line.is_row else N_("Col {number}"), number=line.number)
    if change.after > 21:
        state = pgettext("a row or column", "bust")
    elif change.gaps:
        # Translators: the empty slots of a row or column, in 6 characters at most.
        state = ngettext("{count} gap", "{count} gaps", change.gaps)
    else:
        state = pgettext("a row or column", "full")
    return f"{name} {change.before:>2}→{change.after:<2} {state}"
