"""A finished round of 21, with its luck told apart from its mistakes."""

from dataclasses import replace

from bot.features.rounds.review import Choice, mistake_numbers, summary, verdict
from bot.features.rounds.screens import hands_block
from bot.features.solo21.hints import MOVES, holes_text
from bot.features.solo21.reasons import reason_text
from bot.features.solo21.screens import dealer_story, hands
from bot.framework.presenters import ReviewPresenter
from core.coaching.reviews import JudgedMove, Review
from core.modes import solo21
from core.translation import _
from core.twentyone import Game21View
from core.twentyone.review import Decision, RoundReview


class TwentyOneReviews(ReviewPresenter[Game21View, RoundReview, Decision]):
    mode = solo21.MODE

    def overview(self, review: Review[Game21View, RoundReview]) -> list[str | None]:
        view, analysis = review.record.view, review.analysis
        choices = [_choice(made) for made in analysis.decisions]
        return [hands(view), summary(analysis, choices, view.players[0].wager)]

    def mistakes(self, analysis: RoundReview) -> list[int]:
        return mistake_numbers(analysis)

    def mistake(self, move: JudgedMove[Game21View, Decision]) -> list[str | None]:
        view, made = move.record.view, move.verdict
        then = replace(view, hole=None)
        return [
            hands_block(then, (_("You"), made.hand)),
            dealer_story(then),
            "",
            verdict(_choice(made), reason_text(made.odds), view.players[0].wager),
            "",
            holes_text(view.face_up, made.hand),
        ]


def _choice(made: Decision) -> Choice:
    move, best = _(MOVES[made.move]), _(MOVES[made.odds.best])
    return Choice(made.hand.tally, move, best, float(made.odds.cost(made.move)))
