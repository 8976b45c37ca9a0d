"""A review and a drill in casino blackjack."""

from bot.features.blackjack.screens import MOVES, gains_text, hands, position, reason_text
from bot.features.rounds.coaching import Choice, mistake_numbers, summary, verdict, verdict_text
from bot.features.rounds.screens import move_button
from bot.framework.markup import lines, small
from bot.framework.presenters import ActionFor, DrillPresenter, ReviewPresenter
from bot.framework.screen import Row
from core.blackjack import BlackjackReview, BlackjackView, Decision
from core.blackjack.drills import Position, Verdict, moves
from core.coaching.reviews import JudgedMove, Review
from core.modes import blackjack
from core.translation import _


class BlackjackReviews(ReviewPresenter[BlackjackView, BlackjackReview, Decision]):
    mode = blackjack.MODE

    def overview(self, review: Review[BlackjackView, BlackjackReview]) -> list[str | None]:
        view, analysis = review.record.view, review.analysis
        choices = [_choice(made) for made in analysis.decisions]
        return [hands(view), summary(analysis, choices, view.wager)]

    def mistakes(self, analysis: BlackjackReview) -> list[int]:
        return mistake_numbers(analysis)

    def mistake(self, move: JudgedMove[BlackjackView, Decision]) -> list[str | None]:
        made = move.verdict
        return [
            position(made.view) if made.view.is_split else hands(made.view),
            "",
            verdict(_choice(made), reason_text(made.reason), made.view.wager),
            "",
            gains_text(made.odds),
            small(_("The expected gain of each move, as a share of your first wager.")),
        ]


class BlackjackDrill(DrillPresenter[Verdict]):
    topic = blackjack.TOPIC
    order = 30

    def title(self) -> str:
        return _("Blackjack drill")

    def question(self, code: str) -> str:
        return position(Position.parse(code).view)

    def buttons(self, code: str, action_for: ActionFor) -> list[Row]:
        legal = moves(code)
        return [
            [
                move_button(_(label), action_for(move), None, is_legal=move in legal)
                for move, label in MOVES.items()
            ]
        ]

    def explanation(self, verdict: Verdict) -> str:
        move, best = _(MOVES[verdict.move]), _(MOVES[verdict.odds.best])
        return lines(
            hands(verdict.position.view),
            verdict_text(move, best, verdict.cost, reason_text(verdict.reason)),
            "",
            gains_text(verdict.odds),
            small(_("The expected gain of each move, as a share of your first wager.")),
        )


def _choice(made: Decision) -> Choice:
    move, best = _(MOVES[made.move]), _(MOVES[made.odds.best])
    return Choice(made.view.cards.tally, move, best, made.odds.cost(made.move))
