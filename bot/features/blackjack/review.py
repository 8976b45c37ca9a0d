"""A finished round of blackjack, with its luck told apart from its mistakes."""

from bot.features.blackjack.hints import MOVES, gains_text
from bot.features.blackjack.reasons import reason_text
from bot.features.blackjack.screens import hands, position
from bot.features.rounds.review import Choice, mistake_numbers, summary, verdict
from bot.framework.markup import small
from bot.framework.presenters import ReviewPresenter
from core.blackjack import BlackjackReview, BlackjackView, Decision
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


def _choice(made: Decision) -> Choice:
    move, best = _(MOVES[made.move]), _(MOVES[made.odds.best])
    return Choice(made.view.cards.tally, move, best, made.odds.cost(made.move))
