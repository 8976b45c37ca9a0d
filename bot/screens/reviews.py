"""A finished game, with its luck told apart from its mistakes."""

from bot.screens import actions, history, markup, tables, twentyone
from bot.screens.markup import block, figures, lines, small
from bot.screens.screen import Button, Screen
from core.money import dollars
from core.services.coaching import Review
from core.solitaire import SolitaireReview, SolitaireView
from core.solitaire.text import padded_grid
from core.twentyone import Game21View, Move
from core.twentyone.review import Decision, RoundReview


def review(owner: int, found: Review) -> Screen:
    record, analysis, view = found.record, found.analysis, found.record.view
    body: list[str | None] = []
    if isinstance(view, Game21View) and isinstance(analysis, RoundReview):
        body = [twentyone.hands(view), *_round(analysis, record.seat.wager)]
    elif isinstance(view, SolitaireView) and isinstance(analysis, SolitaireReview):
        body = [block(padded_grid(view.board)), *_solitaire(analysis)]
    elif isinstance(view, Game21View):
        body = [tables.hands(view, you=record.seat_index), "Rounds at a table are not graded."]
    title = f"**Review · {history.KINDS[record.kind]}** · {history.result(record)}"
    hinted = small("You took a hint in this game." if record.seat.hinted_at is not None else None)
    check = Button("Check the shuffle", actions.ShowProof(owner, record.seat.game_id))
    return Screen(lines(title, *body, hinted), [[check]]).aside()


def _decision(decision: Decision, wager: int) -> str:
    hand = decision.hand
    made = f"{'Hit' if decision.move is Move.HIT else 'Held'} on {hand.tally} (`{hand}`)."
    if decision.was_best:
        return f"✅ {made} Best move."
    best = decision.odds.best.title()
    return f"❌ {made} {best} was best. Cost **{dollars(decision.cost(wager))}**."


def _round(analysis: RoundReview, wager: int) -> list[str | None]:
    costliest_first = sorted(analysis.decisions, key=lambda made: -made.odds.cost(made.move))
    split = [
        ("Expected", analysis.expected),
        ("Luck", analysis.luck),
        ("Mistakes", -analysis.mistakes),
        ("Result", analysis.result),
    ]
    return [
        *(_decision(decision, wager) for decision in costliest_first),
        figures([(label, dollars(cents, signed=True)) for label, cents in split]),
        small(f"Expected is what perfect play earns on {dollars(wager)}, on average."),
    ]


def _solitaire(analysis: SolitaireReview) -> list[str | None]:
    # In tenths, with luck as the remainder, so that the figures add up as they are printed.
    costs = {made.number: round(made.cost * 10) for made in analysis.decisions}
    expected, end = round(analysis.expected * 10), round(analysis.standing * 10)
    mistakes = sum(costs.values())
    split = [
        ("Expected", f"{expected / 10:.1f}"),
        ("Luck", f"{(end - expected + mistakes) / 10:+.1f}"),
        ("Mistakes", f"{-mistakes / 10:.1f}"),
        ("On course for" if analysis.score is None else "Score", f"{end / 10:.1f}"),
    ]
    moves = [
        f"{made.number:>4} {made.card!s:<4} {made.slot:>4} {made.best:>4} "
        + (f"{costs[made.number] / 10:.1f}" if made.cost else "-").rjust(5)
        for made in sorted(analysis.decisions, key=lambda made: -made.cost)
    ]
    exact_from = next((made.number for made in analysis.decisions if made.exact), None)
    accuracy = f"Costs are estimates{f' before move {exact_from}' if exact_from else ''}."
    return [
        figures(split),
        f"The coach scores **{markup.count(analysis.coach_score, 'point')}** on the same cards.",
        block("Move Card Slot Best  Cost", *moves) if moves else None,
        small(f"Costliest first. {accuracy} Slots 17 to 20 are discards." if moves else None),
    ]
