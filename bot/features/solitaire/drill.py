"""A drill in Solitaire."""

from bot.features.solitaire import board
from bot.features.solitaire.reasons import reason_text
from bot.framework.markup import average_points, lines, sentences
from bot.framework.presenters import ActionFor, DrillPresenter
from bot.framework.screen import Row
from core.modes.solitaire import TOPIC
from core.solitaire.coach.judging import Verdict
from core.solitaire.position import Position
from core.translation import _


class SolitaireDrill(DrillPresenter[Verdict]):
    topic = TOPIC
    order = 20

    def title(self) -> str:
        return _("Solitaire drill")

    def question(self, code: str) -> str:
        position = Position.parse(code)
        return board.position(position.board, position.card)

    def buttons(self, code: str, action_for: ActionFor) -> list[Row]:
        placed = Position.parse(code).board
        return [*board.slot_buttons(placed, lambda slot: action_for(str(slot)))]

    def explanation(self, verdict: Verdict) -> str:
        position = verdict.position
        if verdict.is_mistake:
            said = _(
                "**Slot {best} is best.** Slot {slot} costs {points} on average.",
                best=verdict.best,
                slot=verdict.slot,
                points=average_points(verdict.cost),
            )
        else:
            said = _("**No slot is clearly better than {slot}.**", slot=verdict.slot)
        return lines(
            board.position(position.board, position.card),
            sentences(said, reason_text(verdict.reason)),
        )
