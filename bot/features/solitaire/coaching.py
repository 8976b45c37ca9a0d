"""A review and a drill in Solitaire."""

from bot.features.solitaire.board import Board, grid_with_note, position, slot_buttons
from bot.features.solitaire.reasons import changes_table, remark_text
from bot.features.solitaire.screens import GOOD_SCORE
from bot.framework.markup import average_points, lines, sentences, small, tenths
from bot.framework.presenters import ActionFor, DrillPresenter, ReviewPresenter
from bot.framework.screen import Row
from core.charts import Chart
from core.coaching.reviews import JudgedMove, Review
from core.modes.solitaire import TOPIC
from core.modes.solitaire.mode import BoardMode, BoardView
from core.play.modes import Record
from core.solitaire import Placement, SolitaireReview
from core.solitaire.coach.reviewing import REAL_MISTAKE, Verdict
from core.solitaire.habits import Habit, habit_missed, lesson
from core.solitaire.position import Position
from core.solitaire.reasons import reason
from core.solitaire.scoring import DISCARD_SLOTS
from core.translation import N_, _, ngettext

_HABITS = {
    Habit.SHORT_COLUMNS: N_(
        "**Keep the short columns (slots 1, 5, 6 and 10) for aces and tens:** "
        "{count} of your mistakes went against this."
    ),
    Habit.LONG_ROWS: N_(
        "**Let the long rows bust:** "
        "in {count} of your mistakes, the card was best put in a long row that busts."
    ),
    Habit.DISCARD_BIG_CARDS: N_(
        "**Discard big cards that do not fit:** "
        "{count} of your mistakes kept a nine or a ten that was best thrown away."
    ),
    Habit.SAVE_DISCARDS: N_(
        "**Save your discards for big cards, late in the game:** "
        "{count} of your mistakes spent one too soon or on a smaller card."
    ),
}
_TIPS = {
    Habit.SHORT_COLUMNS: N_("Keep slots 1, 5, 6 and 10 for aces and tens, which make 21 in two."),
    Habit.LONG_ROWS: N_("Let a long row bust, to spare the other lines."),
    Habit.DISCARD_BIG_CARDS: N_("Discard a nine or a ten that does not fit."),
    Habit.SAVE_DISCARDS: N_("Save your discards for big cards, late in the game."),
    None: N_(
        "Check a slot's row and its column, and leave room for the cards that each still needs."
    ),
}


class BoardReviews(ReviewPresenter[BoardView, SolitaireReview, Verdict]):
    def __init__(self, mode: BoardMode[BoardView]) -> None:
        self._mode = mode

    @property
    def mode(self) -> BoardMode[BoardView]:
        return self._mode

    def overview(self, review: Review[BoardView, SolitaireReview]) -> list[str | None]:
        analysis = review.analysis
        end = _("On course for") if analysis.score is None else _("Score")
        names = _("Expected"), _("Luck"), _("Mistakes"), end
        parts = zip(names, score_parts(analysis), strict=True)
        return [
            "",
            _lesson(analysis),
            small(" · ".join(f"{name}\N{NO-BREAK SPACE}{value}" for name, value in parts)),
            coach_note(analysis),
        ]

    def mistakes(self, analysis: SolitaireReview) -> list[int]:
        by_cost = sorted(analysis.decisions, key=lambda made: -made.cost)
        return [made.number for made in by_cost if made.cost >= REAL_MISTAKE]

    def mistake(self, move: JudgedMove[BoardView, Verdict]) -> list[str | None]:
        return [_explanation(move.verdict)]

    def final_board(self, record: Record[BoardView]) -> str:
        return grid_with_note(record.view.board)

    def chart(self, analysis: SolitaireReview) -> tuple[Chart, str] | None:
        if not analysis.decisions:
            return None
        drawn = Chart(
            _("Expected score"),
            analysis.outlook,
            start=_("Start"),
            end=_("Move {number}", number=len(analysis.decisions)),
            marks=sorted(self.mistakes(analysis)),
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
        return _explanation(verdict)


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


def costliest_move(analysis: SolitaireReview) -> str:
    """The game must have a move."""
    worst, _board = _worst(analysis)
    if worst.cost < REAL_MISTAKE:
        return _(
            "No move cost as much as {points} on average.", points=average_points(REAL_MISTAKE)
        )
    return _(
        "Your costliest move was **{move} for {card}** instead of {best}, "
        "which cost {points} on average.",
        card=worst.card,
        move=_move_name(worst.slot),
        best=_move_name(worst.best),
        points=average_points(worst.cost),
    )


def why_it_cost(analysis: SolitaireReview) -> str | None:
    """One sentence on the costliest move, if it was a mistake with a simple reason."""
    worst, board = _worst(analysis)
    why = worst.cost >= REAL_MISTAKE and reason(board, worst.card, worst.best, worst.slot)
    return remark_text(remark) if why and (remark := why.fault or why.merit) else None


def tip(analysis: SolitaireReview) -> str:
    """After a loss: the habit that would have spared the costliest move."""
    worst, board = _worst(analysis)
    if worst.cost >= REAL_MISTAKE:
        advice = _TIPS[habit_missed(board, worst.card, worst.slot, worst.best)]
    elif analysis.score is None:
        advice = N_("Play on to the end. The last cards often turn a game.")
    else:
        advice = N_("Change nothing. This one was down to luck.")
    return _("**Tip:** {advice}", advice=_(advice))


def _worst(analysis: SolitaireReview) -> tuple[Placement, Board]:
    """The costliest move, and the board before it."""
    worst = max(analysis.decisions, key=lambda made: made.cost)
    return worst, {made.slot: made.card for made in analysis.decisions[: worst.number - 1]}


def _explanation(verdict: Verdict) -> str:
    """The position, and a line for each of the two moves that are compared."""
    board, card = verdict.position.board, verdict.position.card
    better, worse, why = verdict.better, verdict.worse, verdict.reason
    if not worse:
        return lines(position(board, card), _("**Every move is about as good here.**"))
    merit = remark_text(why.merit) if why and why.merit else None
    fault = remark_text(why.fault) if why and why.fault else None
    margin, good, bad = average_points(verdict.margin), _move_name(better), _move_name(worse)
    if verdict.is_mistake:
        cost = _("You chose **{move}**, which cost {points} on average.", move=bad, points=margin)
        said = sentences(cost, fault), sentences(_("**Best move: {move}.**", move=good), merit)
    else:
        right = _("You chose **{move}**, and no move is clearly better.", move=good)
        cost = _("Choosing {move} would cost {points} on average.", move=bad, points=margin)
        said = sentences(right, merit), sentences(cost, fault)
    slots = (worse, better) if verdict.is_mistake else (better, worse)
    return lines(position(board, card), *said, None if why else changes_table(board, card, *slots))


def _move_name(slot: int) -> str:
    return _("a discard") if slot in DISCARD_SLOTS else _("slot {slot}", slot=slot)


def _lesson(analysis: SolitaireReview) -> str:
    if not analysis.decisions:
        return _("You placed no card in this game.")
    if shared := lesson(analysis.decisions):
        habit, count = shared
        return _(_HABITS[habit], count=count)
    return costliest_move(analysis)
