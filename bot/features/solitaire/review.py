"""A finished board, with its luck told apart from its mistakes."""

from bot.framework import markup
from bot.framework.markup import block, figures, small
from bot.framework.translation import _, ngettext
from core.solitaire import SolitaireReview


def review_lines(analysis: SolitaireReview) -> list[str | None]:
    # In tenths, with luck as the remainder, so that the figures add up as they are printed.
    costs = {made.number: round(made.cost * 10) for made in analysis.decisions}
    expected, end = round(analysis.expected * 10), round(analysis.standing * 10)
    mistakes = sum(costs.values())
    split = [
        (_("Expected"), f"{expected / 10:.1f}"),
        (_("Luck"), f"{(end - expected + mistakes) / 10:+.1f}"),
        (_("Mistakes"), f"{-mistakes / 10:.1f}"),
        (_("On course for") if analysis.score is None else _("Score"), f"{end / 10:.1f}"),
    ]
    moves = [
        f"{made.number:>4} {made.card!s:<4} {made.slot:>4} {made.best:>4} "
        + (f"{costs[made.number] / 10:.1f}" if made.cost else "-").rjust(5)
        for made in sorted(analysis.decisions, key=lambda made: -made.cost)
    ]
    exact_from = next((made.number for made in analysis.decisions if made.exact), None)
    notes = markup.sentences(
        _("Costliest first."),
        _("Costs are estimates before move {number}.", number=exact_from)
        if exact_from
        else _("Costs are estimates."),
        _("Slots 17 to 20 are discards."),
    )
    coach = ngettext(
        "The coach scores **{count} point** on the same cards.",
        "The coach scores **{count} points** on the same cards.",
        analysis.coach_score,
    )
    table = [block(_("Move Card Slot Best  Cost"), *moves), small(notes)] if moves else []
    return [figures(split), coach, *table]
