"""The best slots for a card."""

from bot.features.solitaire.board import Board, slot_name
from bot.features.solitaire.reasons import reason_text
from bot.framework.markup import figures, lines, sentences, tenths
from core.cards import Card
from core.solitaire import Advice
from core.solitaire.coach.reviewing import REAL_MISTAKE
from core.solitaire.reasons import reason
from core.solitaire.scoring import DISCARD_SLOTS
from core.solitaire.text import SLOTS_IN_A_HINT
from core.translation import _


def hint_text(board: Board, card: Card, advice: Advice) -> str:
    expected = advice.expected
    # The discards are all alike, so only the first is listed.
    spare = [slot for slot in expected if slot in DISCARD_SLOTS][1:]
    best, *others = [slot for slot in expected if slot not in spare][:SLOTS_IN_A_HINT]
    worse = next((slot for slot in others if expected[best] - expected[slot] >= REAL_MISTAKE), None)
    if best in DISCARD_SLOTS:
        verdict = _("**Best for {card}: discard {slot}.**", card=card, slot=best)
    else:
        verdict = _("**Best for {card}: slot {slot}.**", card=card, slot=best)
    return lines(
        "",
        sentences(verdict, reason_text(reason(board, card, best, worse)) if worse else None),
        _("Expected final scores (exact):")
        if advice.exact
        else _("Expected final scores (estimates):"),
        figures([(slot_name(slot), tenths(expected[slot])) for slot in (best, *others)]),
    )
