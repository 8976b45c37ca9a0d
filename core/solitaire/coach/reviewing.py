"""A game split into what was expected, luck and mistakes, and the verdict on each move."""

from dataclasses import dataclass
from itertools import chain

from core.cards import Card
from core.solitaire.coach.advice import advise, coach_score
from core.solitaire.game import BlackjackSolitaire, NoSuchSlot, SlotTaken
from core.solitaire.position import Position
from core.solitaire.reasons import Reason, comparison
from core.solitaire.scoring import SLOTS

# A smaller loss, in points, is not worth a player's attention.
REAL_MISTAKE = 0.3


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


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move, judged. `best` equals `slot`, and `cost` is 0, when no other slot was better.

    `reason` speaks of both `better` and `worse`. After a mistake those are `best` and `slot`.
    Otherwise they are `slot`, and a clearly worse one that might have tempted the player, if any.
    """

    position: Position
    slot: int
    best: int
    cost: float
    worse: int | None
    margin: float  # how many points `better` gains on `worse`, on average
    reason: Reason | None

    @property
    def number(self) -> int:
        """Which move of its game this is, counted from 1."""
        return len(self.position.board) + 1

    @property
    def is_mistake(self) -> bool:
        return self.cost >= REAL_MISTAKE

    @property
    def better(self) -> int:
        return self.best if self.is_mistake else self.slot


def review(game: BlackjackSolitaire) -> SolitaireReview:
    """Judge each move by what could be seen when it was made."""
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


def judge(position: Position, slot: int) -> Verdict:
    """Judge one move, which is as much work as one hint. An illegal one raises `Refusal`."""
    board, card = position.board, position.card
    if slot not in SLOTS:
        raise NoSuchSlot(slot)
    if slot in board:
        raise SlotTaken(slot, board[slot])
    expected = advise(board, card).expected
    best = next(iter(expected))
    cost = expected[best] - expected[slot]
    if cost >= REAL_MISTAKE:
        return Verdict(position, slot, best, cost, slot, cost, comparison(board, card, best, slot))
    rivals = (*position.tempting_slots, *expected)
    clearly_worse = [each for each in rivals if expected[slot] - expected[each] >= REAL_MISTAKE]
    explained = (each for each in clearly_worse if comparison(board, card, slot, each))
    worse = next(chain(explained, clearly_worse), None)
    margin = expected[slot] - expected[worse or slot]
    why = comparison(board, card, slot, worse) if worse else None
    return Verdict(position, slot, best if cost else slot, cost, worse, margin, why)


def judge_move(game: BlackjackSolitaire, number: int) -> Verdict:
    """Judge one move of a game, counted from 1, as things stood then."""
    return judge(Position.before(game, number), game.moves[number - 1])


def _summable(points: float) -> float:
    """The nearest multiple of 2**-40. Floats add and subtract those without rounding."""
    return round(points * 2.0**40) / 2.0**40
