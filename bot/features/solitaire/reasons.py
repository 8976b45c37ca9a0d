"""Why one slot beats another, in words."""

from bot.framework.markup import sentences
from core.solitaire.reasons import Fault, Merit, Reason, Remark
from core.translation import N_, _

# Each pair is for a row and for a column, since the words around them change in some languages.
_SENTENCES = {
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


def reason_text(reason: Reason | None) -> str | None:
    if not reason:
        return None
    return sentences(*(_sentence(remark) for remark in (reason.merit, reason.fault) if remark))


def _sentence(remark: Remark) -> str:
    if remark.line is None:
        return _("Slot {slot} spends a discard on a card that the board can use.", slot=remark.slot)
    if remark.kind is Fault.SPENDS_SHORT_COLUMN:
        message = N_("Slot {slot} spends column {line}, which could have made 21 in two cards.")
    else:
        is_only_doomed = remark.kind is Fault.BUSTS and remark.tally <= 21
        for_row, for_column = _SURE_TO_BUST if is_only_doomed else _SENTENCES[remark.kind]
        message = for_row if remark.line.is_row else for_column
    return _(message, slot=remark.slot, line=remark.line.number, tally=remark.tally)
