"""A review and a drill in Solitaire."""

from bot.features.solitaire.board import grid_with_note, position, slot_buttons, slot_name
from bot.features.solitaire.reasons import reason_text
from bot.features.solitaire.screens import GOOD_SCORE
from bot.framework.markup import average_points, figures, lines, sentences, small, tenths
from bot.framework.presenters import ActionFor, DrillPresenter, ReviewPresenter
from bot.framework.screen import Row
from core.charts import Chart
from core.coaching.reviews import JudgedMove, Review
from core.modes.solitaire import TOPIC
from core.modes.solitaire.mode import BoardMode, BoardView
from core.solitaire import SolitaireReview
from core.solitaire.coach.reviewing import REAL_MISTAKE, Verdict
from core.solitaire.position import Position
from core.translation import _, ngettext


class BoardReviews(ReviewPresenter[BoardView, SolitaireReview, Verdict]):
    def __init__(self, mode: BoardMode[BoardView]) -> None:
        self._mode = mode

    @property
    def mode(self) -> BoardMode[BoardView]:
        return self._mode

    def overview(self, review: Review[BoardView, SolitaireReview]) -> list[str | None]:
        board, analysis = review.record.view.board, review.analysis
        end = _("On course for") if analysis.score is None else _("Score")
        rows = list(
            zip((_("Expected"), _("Luck"), _("Mistakes"), end), score_parts(analysis), strict=True)
        )
        return [
            grid_with_note(board),
            figures(rows),
            _costliest(analysis),
            coach_note(analysis),
        ]

    def mistakes(self, analysis: SolitaireReview) -> list[int]:
        return [made.number for made in analysis.decisions if made.cost >= REAL_MISTAKE]

    def mistake(self, move: JudgedMove[BoardView, Verdict]) -> list[str | None]:
        made = move.verdict
        expected, cost = round(made.expected, 1), round(made.cost, 1)
        best, chosen = slot_name(made.best), slot_name(made.slot)
        return [
            position(made.position.board, made.position.card),
            "",
            _(
                "You chose **slot {slot}**, which cost {points} on average.",
                slot=made.slot,
                points=average_points(cost),
            ),
            sentences(_("**Best move: slot {slot}.**", slot=made.best), reason_text(made.reason)),
            "",
            _("Expected final scores (exact):")
            if made.exact
            else _("Expected final scores (estimates):"),
            figures([(best, tenths(expected)), (chosen, tenths(expected - cost))]),
        ]

    def chart(self, analysis: SolitaireReview) -> tuple[Chart, str] | None:
        if not analysis.decisions:
            return None
        drawn = Chart(
            _("Expected score"),
            analysis.outlook,
            start=_("Start"),
            end=_("Move {number}", number=len(analysis.decisions)),
            marks=self.mistakes(analysis),
            marks_name=_("Mistake"),
            target=GOOD_SCORE,
        )
        scores = " → ".join(f"{points:.0f}" for points in analysis.outlook)
        return drawn, _("Expected score, move by move: {scores}", scores=scores)


class SolitaireDrill(DrillPresenter[Verdict]):
    topic = TOPIC
    order = 20

    def title(self) -> str:
        return _("Solitaire drill")

    def question(self, code: str) -> str:
        asked = Position.parse(code)
        return position(asked.board, asked.card)

    def buttons(self, code: str, action_for: ActionFor) -> list[Row]:
        placed = Position.parse(code).board
        return [*slot_buttons(placed, lambda slot: action_for(str(slot)))]

    def explanation(self, verdict: Verdict) -> str:
        asked = verdict.position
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
            position(asked.board, asked.card),
            sentences(said, reason_text(verdict.reason)),
        )


def score_parts(analysis: SolitaireReview) -> list[str]:
    """Expected, luck, mistakes and score. Luck is the remainder, so the rounded figures add up."""
    expected, mistakes, end = (
        round(points, 1) for points in (analysis.expected, analysis.mistakes, analysis.standing)
    )
    luck = end - expected + mistakes
    return [tenths(expected), f"{luck:+z.1f}", f"{-mistakes:z.1f}", tenths(end)]


def coach_note(analysis: SolitaireReview) -> str | None:
    coach = ngettext(
        "The coach scores {count} point on the same cards.",
        "The coach scores {count} points on the same cards.",
        analysis.coach_score,
    )
    return small(coach)


def _costliest(analysis: SolitaireReview) -> str:
    if not analysis.decisions:
        return _("You placed no card in this game.")
    worst = max(analysis.decisions, key=lambda made: made.cost)
    if worst.cost < REAL_MISTAKE:
        return _(
            "No move cost as much as {points} on average.", points=average_points(REAL_MISTAKE)
        )
    return _(
        "Your costliest move was **{card} in slot {slot}** instead of slot {best}, "
        "which cost {points} on average.",
        card=worst.card,
        slot=worst.slot,
        best=worst.best,
        points=average_points(worst.cost),
    )
