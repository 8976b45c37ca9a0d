"""Why one slot beats another, as data for others to put into words.

Every remark is a plain fact about one move that does not hold for the other. The coach's figures
say which move is better; this only finds the facts that point the same way.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from core.cards import CARDS, Card, Hand, tally
from core.solitaire.scoring import COLUMNS, DISCARD_SLOTS, ROWS, points

Board = Mapping[int, Card]

# A remark on a line needs that line's prospect to differ by this many points between the moves.
_WORTH_SAYING = 0.25


class Merit(StrEnum):
    COMPLETES = auto()
    """At 17 to 21: "Slot 13 completes row 3 at 21." """
    MAKES_PAIR = auto()
    """As in "Slot 6 makes 21 in two cards in column 1, for 10 points." """
    STARTS_PAIR = auto()
    """An ace or a ten in an empty short column: "Slot 1 starts column 1, where..." """
    SETS_UP = auto()
    """One slot is left, for 20 or 21: "After slot 7, a ten would complete column 2 at 21." """
    USES_LOST_LINE = auto()
    """As in "Slot 4 is in row 1, which will bust anyway." """
    # The rest only answer a fault of the other move.
    SPARES = auto()
    """As in "A discard leaves row 3 open at 14." """
    KEEPS_SHORT_COLUMN = auto()
    """As in "Slot 12 keeps column 5 for an ace and a ten." """
    FITS = auto()
    """It has no line: "Slot 12 takes this card without busting a line." """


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
    """It has no line: "A discard is spent on a card that the board can use." """
    # The rest only answer a merit of the other move, and have no line.
    COMPLETES_NOTHING = auto()
    """As in "Slot 4 completes no line." """
    SETS_UP_NOTHING = auto()
    """As in "Slot 4 sets up no 20 or 21." """
    WASTES_PAIR_CARD = auto()
    """As in "Slot 8 uses up a card that a short column needs." """
    USES_LIVE_LINES = auto()
    """As in "Slot 12 takes up room in two lines that can still score." """


@dataclass(frozen=True, slots=True)
class Line:
    """A row from the top or a column from the left, counted from 1."""

    is_row: bool
    number: int

    @property
    def slots(self) -> tuple[int, ...]:
        return (ROWS if self.is_row else COLUMNS)[self.number - 1]

    def hand(self, board: Board) -> Hand:
        return Hand(board[slot] for slot in self.slots if slot in board)


@dataclass(frozen=True, slots=True)
class Change:
    """What a move does to one line: its tallies, and how many of its slots are then empty."""

    line: Line
    before: int
    after: int
    gaps: int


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
        line = remark.line
        return _prospect({**board, better: card}, line) - _prospect({**board, worse: card}, line)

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


def comparison(board: Board, card: Card, better: int, worse: int) -> Reason | None:
    """A reason that speaks of both moves, if there is one."""
    found = reason(board, card, better, worse)
    if not found:
        return None
    merit, fault = found.merit, found.fault
    if fault and not merit:
        merit = _answer_fault(board, card, better, fault)
    elif merit and not fault:
        fault = _answer_merit(board, card, worse, merit)
    return Reason(merit, fault) if merit and fault else None


def changes(board: Board, card: Card, slot: int) -> list[Change]:
    """What a move does to its row, and then to its column. A discard changes nothing."""
    hands = ((line, line.hand(board)) for line in _lines_of(slot))
    return [
        Change(line, hand.tally, hand.add(card).tally, len(line.slots) - len(hand) - 1)
        for line, hand in hands
    ]


def lost_lines(board: Board, card: Card, slot: int) -> list[Line]:
    """Those of a move's own lines that are then sure to bust."""
    lines = _lines_of(slot)
    return [line for line in lines if _is_lost(line.hand(board).add(card), len(line.slots))]


def _lines_of(slot: int) -> list[Line]:
    """Its row and its column."""
    return [
        Line(is_row, number)
        for is_row, lines in ((True, ROWS), (False, COLUMNS))
        for number, slots in enumerate(lines, start=1)
        if slot in slots
    ]


def _is_lost(hand: Hand, size: int) -> bool:
    """Whether a line of `size` slots would bust even with an ace in every gap."""
    return _low_tally(hand) + size - len(hand) > 21


def _answer_fault(board: Board, card: Card, slot: int, fault: Remark) -> Remark | None:
    """What the better move does about the thing that the worse one spoils."""
    if not fault.line:
        return None if lost_lines(board, card, slot) else Remark(Merit.FITS, slot)
    kind = Merit.KEEPS_SHORT_COLUMN if fault.kind is Fault.SPENDS_SHORT_COLUMN else Merit.SPARES
    return Remark(kind, slot, fault.line, fault.line.hand(board).tally)


def _answer_merit(board: Board, card: Card, slot: int, merit: Remark) -> Remark | None:
    """That the worse move does nothing like what the better one does, if that is so."""
    lines, kinds = _lines_of(slot), {remark.kind for remark in _remarks(board, card, slot)}
    match merit.kind:
        case Merit.MAKES_PAIR | Merit.STARTS_PAIR if all(len(line.slots) > 2 for line in lines):
            return Remark(Fault.WASTES_PAIR_CARD, slot)
        case Merit.COMPLETES if all(each.gaps for each in changes(board, card, slot)):
            return Remark(Fault.COMPLETES_NOTHING, slot)
        case Merit.SETS_UP if not kinds & {Merit.SETS_UP, Merit.STARTS_PAIR, Merit.MAKES_PAIR}:
            return Remark(Fault.SETS_UP_NOTHING, slot)
        case Merit.USES_LOST_LINE if lines and not lost_lines(board, card, slot):
            return Remark(Fault.USES_LIVE_LINES, slot)
    return None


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
    for line in _lines_of(slot):
        for kind, total in _effects(line.hand(board), card, len(line.slots), unseen):
            yield Remark(kind, slot, line, total)


def _effects(
    before: Hand, card: Card, size: int, unseen: set[Card]
) -> Iterator[tuple[Merit | Fault, int]]:
    """What `card` does to a line of `size` slots, each with the tally to quote."""
    after = before.add(card)
    gaps = size - len(after)
    ten = next((each for each in unseen if each.points == 10), None)
    if _is_lost(before, size):
        yield Merit.USES_LOST_LINE, after.tally
    elif _is_lost(after, size):
        yield Fault.BUSTS, after.tally
    elif size == 2 and after.tally == 21:
        yield Merit.MAKES_PAIR, after.tally
    elif size == 2 and gaps and any(after.add(each).tally == 21 for each in unseen):
        yield Merit.STARTS_PAIR, after.tally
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


def _prospect(board: Board, line: Line) -> float:
    hand, slots = line.hand(board), line.slots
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
