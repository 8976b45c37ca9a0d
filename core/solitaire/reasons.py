"""Why one slot beats another, as data for others to put into words.

Every remark is a plain fact about one move that does not hold for the other. The coach's figures
say which move is better; this only finds the facts that point the same way.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from core.cards import CARDS, Card, Hand, tally
from core.solitaire.scoring import DISCARD_SLOTS, LINES, ROWS, points

Board = Mapping[int, Card]

# A remark on a line needs that line's prospect to differ by this many points between the moves.
_WORTH_SAYING = 0.25


class Merit(StrEnum):
    COMPLETES = auto()
    """At 17 to 21: "Slot 13 completes row 3 at 21." """
    SETS_UP = auto()
    """One slot is left, for 20 or 21: "After slot 7, a ten would complete column 2 at 21." """
    USES_LOST_LINE = auto()
    """As in "Slot 4 is in row 1, which will bust anyway." """


class Fault(StrEnum):
    BUSTS = auto()
    """As in "Slot 8 busts column 3", or with a `tally` under 22, "...leaves it sure to bust." """
    SPENDS_SHORT_COLUMN = auto()
    """As in "Slot 5 spends column 5, a short column that could have made 21 in two cards." """
    CLOSES_LOW = auto()
    """At 19 or less: "Slot 16 closes row 4 at only 14." """
    CROWDS = auto()
    """As in "Slot 12 takes row 3 to 15, where a ten would bust it." """
    SPENDS_DISCARD = auto()
    """It has no line: "Slot 17 spends a discard on a card that the board can use." """


@dataclass(frozen=True, slots=True)
class Line:
    """A row from the top or a column from the left, counted from 1."""

    is_row: bool
    number: int


@dataclass(frozen=True, slots=True)
class Remark:
    """`tally` is the line's after the move, and for `SETS_UP` after the ten as well."""

    kind: Merit | Fault
    slot: int
    line: Line | None = None
    tally: int = 0


@dataclass(frozen=True, slots=True)
class Reason:
    """A merit of the better slot, a fault of the worse one, or both."""

    merit: Remark | None
    fault: Remark | None


def reason(board: Board, card: Card, better: int, worse: int) -> Reason | None:
    """A simple reason why slot `better` beats slot `worse`, if there is one. It needs no search."""
    ours, theirs = list(_remarks(board, card, better)), list(_remarks(board, card, worse))

    def weight(remark: Remark) -> float:
        if remark.line is None or remark.kind is Merit.USES_LOST_LINE:
            return _WORTH_SAYING
        slots = LINES[remark.line.number - 1 + (0 if remark.line.is_row else len(ROWS))]
        return _prospect({**board, better: card}, slots) - _prospect({**board, worse: card}, slots)

    def weightiest(kinds: type, remarks: list[Remark], others: list[Remark]) -> Remark | None:
        telling = [
            remark
            for remark in remarks
            if isinstance(remark.kind, kinds)
            and not any(_cancels(other, remark) for other in others)
            and weight(remark) >= _WORTH_SAYING
        ]
        return max(telling, key=weight, default=None)

    merit, fault = weightiest(Merit, ours, theirs), weightiest(Fault, theirs, ours)
    return Reason(merit, fault) if merit or fault else None


def _cancels(other: Remark, remark: Remark) -> bool:
    """Whether the other move does as much, so that the remark explains nothing."""
    if remark.kind in (Merit.COMPLETES, Merit.SETS_UP):
        return other.kind is remark.kind and other.tally >= remark.tally
    if remark.kind in (Fault.CLOSES_LOW, Fault.CROWDS) and other.kind is Fault.BUSTS:
        return True
    return other.kind is remark.kind


def _remarks(board: Board, card: Card, slot: int) -> Iterator[Remark]:
    """All that can be said for or against one move."""
    if slot in DISCARD_SLOTS:
        yield Remark(Fault.SPENDS_DISCARD, slot)
    unseen = set(CARDS) - {card, *board.values()}
    for index, slots in enumerate(LINES):
        if slot in slots:
            is_row = index < len(ROWS)
            line = Line(is_row, index + 1 - (0 if is_row else len(ROWS)))
            before = Hand(board[each] for each in slots if each in board)
            for kind, total in _effects(before, card, len(slots), unseen):
                yield Remark(kind, slot, line, total)


def _effects(
    before: Hand, card: Card, size: int, unseen: set[Card]
) -> Iterator[tuple[Merit | Fault, int]]:
    """What `card` does to a line of `size` slots, each with the tally to quote."""
    after = before.add(card)
    gaps = size - len(after)
    ten = next((each for each in unseen if each.points == 10), None)
    # A line is lost once it would bust even with an ace in every gap.
    if _low_tally(before) + gaps + 1 > 21:
        yield Merit.USES_LOST_LINE, after.tally
    elif _low_tally(after) + gaps > 21:
        yield Fault.BUSTS, after.tally
    elif not gaps:
        if after.tally >= 17:
            yield Merit.COMPLETES, after.tally
        if after.tally <= 19:
            yield Fault.CLOSES_LOW, after.tally
    elif ten and gaps == 1 and after.add(ten).tally in (20, 21):
        yield Merit.SETS_UP, after.add(ten).tally
    elif ten and after.add(ten).is_bust:
        yield Fault.CROWDS, after.tally

    if size == 2 and after.tally != 21:
        to_come = {each.points for each in unseen}
        needed_before = {1, 10} - {each.points for each in before}
        needed_after = needed_before - {card.points}
        could = len(needed_before) == gaps + 1 and needed_before <= to_come | {card.points}
        if could and len(needed_after) > gaps:
            yield Fault.SPENDS_SHORT_COLUMN, after.tally


def _low_tally(hand: Hand) -> int:
    return sum(card.points for card in hand)


def _prospect(board: Board, slots: tuple[int, ...]) -> float:
    hand = Hand(board[slot] for slot in slots if slot in board)
    has_ace = any(card.points == 1 for card in hand)
    return _average_points(_low_tally(hand), has_ace, len(slots) - len(hand), len(slots))


@cache
def _average_points(low: int, has_ace: bool, gaps: int, size: int) -> float:
    """Roughly what a line alone will score, if it may turn down one card for each gap."""
    if not gaps or low > 21:
        return points(tally(low, has_ace), size)
    outcomes = [
        _average_points(low + card.points, has_ace or card.points == 1, gaps - 1, size)
        for card in CARDS[:13]
    ]
    redrawn = sum(outcomes) / len(outcomes)
    return sum(max(outcome, redrawn) for outcome in outcomes) / len(outcomes)
