"""A game's result, split into what was expected, luck and mistakes."""

from dataclasses import dataclass

from core.cards import Card
from core.solitaire.coach.advice import advise, coach_score
from core.solitaire.game import BlackjackSolitaire


@dataclass(frozen=True, slots=True)
class Placement:
    """One move. `best` equals `slot`, and `cost` is 0, when no other slot was better."""

    number: int
    card: Card
    slot: int
    best: int
    cost: float
    exact: bool


@dataclass(frozen=True, slots=True)
class SolitaireReview:
    """`expected + luck - mistakes == standing`, with no rounding error.

    `standing` is the score of a finished game. For an unfinished one `score` is None, and
    `standing` is the expected final score with the card that was waiting to be placed.
    `outlook` is the expected final score at the start, and then after each move.
    """

    expected: float
    luck: float
    mistakes: float
    standing: float
    score: int | None
    coach_score: int
    decisions: tuple[Placement, ...]
    outlook: tuple[float, ...] = ()


def review(game: BlackjackSolitaire) -> SolitaireReview:
    """Judge each move by what could be seen when it was made."""
    # Imported here so that NumPy loads only once the coach is asked something.
    from core.solitaire.coach.search import opening_value

    decisions, outlook = [], []
    replay = BlackjackSolitaire(game.deck)
    for number, (slot, card) in enumerate(zip(game.moves, game.deck, strict=False), start=1):
        advice = advise(replay.board, card)
        replay = replay.place(slot)
        best = next(iter(advice.expected))
        cost = _summable(advice.expected[best] - advice.expected[slot])
        decisions.append(Placement(number, card, slot, best if cost else slot, cost, advice.exact))
        outlook.append(advice.expected[slot])

    if game.score is None:
        waiting = game.deck[len(game.moves)]
        standing = _summable(max(advise(game.board, waiting).expected.values()))
    else:
        standing = float(game.score)
    expected = _summable(opening_value())
    mistakes = sum((decision.cost for decision in decisions), 0.0)
    return SolitaireReview(
        expected=expected,
        luck=standing - expected + mistakes,
        mistakes=mistakes,
        standing=standing,
        score=game.score,
        coach_score=coach_score(game.deck),
        decisions=tuple(decisions),
        outlook=(expected, *outlook),
    )


def _summable(points: float) -> float:
    """The nearest multiple of 2**-40. Floats add and subtract those without rounding."""
    return round(points * 2.0**40) / 2.0**40
