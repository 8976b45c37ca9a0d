"""A finished round, with its luck told apart from its mistakes."""

from bot.framework import markup
from bot.framework.markup import figures, small
from bot.framework.translation import _
from core.money import dollars
from core.twentyone import Move
from core.twentyone.review import Decision, RoundReview


def review_lines(analysis: RoundReview, wager: int) -> list[str | None]:
    costliest_first = sorted(analysis.decisions, key=lambda made: -made.odds.cost(made.move))
    split = [
        (_("Expected"), analysis.expected),
        (_("Luck"), analysis.luck),
        (_("Mistakes"), -analysis.mistakes),
        (_("Result"), analysis.result),
    ]
    expected = _(
        "Expected is what perfect play earns on {amount}, on average.", amount=dollars(wager)
    )
    return [
        *(_decision(decision, wager) for decision in costliest_first),
        figures([(label, dollars(cents, signed=True)) for label, cents in split]),
        small(expected),
    ]


def _decision(decision: Decision, wager: int) -> str:
    hand = decision.hand
    if decision.move is Move.HIT:
        made = _("Hit on {tally} (`{cards}`).", tally=hand.tally, cards=hand)
    else:
        made = _("Held on {tally} (`{cards}`).", tally=hand.tally, cards=hand)
    if decision.was_best:
        return markup.sentences("✅", made, _("Best move."))
    best = _("Hit was best.") if decision.odds.best is Move.HIT else _("Hold was best.")
    cost = _("Cost **{amount}**.", amount=dollars(decision.cost(wager)))
    return markup.sentences("❌", made, best, cost)
