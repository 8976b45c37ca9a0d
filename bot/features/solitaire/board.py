"""How a Solitaire board is drawn: its grid with the totals, and its twenty buttons."""

from collections.abc import Callable, Mapping

from bot.framework.actions import Action
from bot.framework.markup import block, lines, small
from bot.framework.screen import BLUE, GREEN, GREY, RED, Button
from core.cards import Card, Hand
from core.solitaire.scoring import DISCARD_SLOTS, LINES, ROWS, hand_points, hands
from core.solitaire.text import grid_cells
from core.translation import _, ngettext

Board = Mapping[int, Card]

_CELL_WIDTH = 3  # characters
_SOFT, _BUST = "*", "X"

# The discards fill the board's two empty corners, so that every row has five buttons.
_BUTTON_ROWS = (ROWS[0], ROWS[1], (17, *ROWS[2], 18), (19, *ROWS[3], 20))


def grid(board: Board) -> str:
    """A code block, with each row's total beside it and each column's under it.

    It is 23 columns wide, the most that fits inside a frame on a phone.
    """
    totals = _totals(board)
    rows = [
        f"{_cells(cells)}|{total:>2}"
        for cells, total in zip(grid_cells(board), totals, strict=False)
    ]
    columns = _cells(totals[len(ROWS) :])
    return block(*rows, "-" * len(columns) + "+", columns.rstrip())


def bust_note(*boards: Board) -> str | None:
    return small(_("X is bust")) if any(_BUST in _totals(board) for board in boards) else None


def grid_with_note(board: Board) -> str:
    return lines(grid(board), bust_note(board))


def card_to_place(card: Card) -> str:
    return _("**Card to place: {card}**", card=card)


def position(board: Board, card: Card) -> str:
    """All that a player needs for the next move."""
    left = sum(slot not in board for slot in DISCARD_SLOTS)
    totals = _totals(board)
    notes = (
        ngettext("{count} discard left", "{count} discards left", left),
        any(_SOFT in total for total in totals) and _("\\* the ace can still count 1"),
        _BUST in totals and _("X is bust"),
    )
    return lines(
        grid(board),
        card_to_place(card),
        small(" · ".join(note for note in notes if note)),
    )


def scoring(board: Board) -> str:
    """What each line of a full board scored, in the order of its totals."""
    scores = [str(points) for points in hand_points(board)]
    return lines(
        _("Rows score {points}", points=" + ".join(scores[: len(ROWS)])),
        _("Columns score {points}", points=" + ".join(scores[len(ROWS) :])),
    )


def slot_buttons(
    board: Board, action_for: Callable[[int], Action | None], best: int | None = None
) -> list[list[Button]]:
    """Four rows of five, laid out like the grid. `best` is marked with a star."""

    def button(slot: int) -> Button:
        if slot in board:
            return Button(str(board[slot]), None, RED if slot in DISCARD_SLOTS else GREY)
        if slot == best:
            return Button(f"{slot} ★", action_for(slot), GREEN)
        return Button(str(slot), action_for(slot), RED if slot in DISCARD_SLOTS else BLUE)

    return [[button(slot) for slot in row] for row in _BUTTON_ROWS]


def slot_name(slot: int) -> str:
    return _("Discard") if slot in DISCARD_SLOTS else _("Slot {slot}", slot=slot)


def _cells(cells: list[str]) -> str:
    return " ".join(cell.ljust(_CELL_WIDTH) for cell in cells)


def _totals(board: Board) -> list[str]:
    return [_total(hand, len(line)) for hand, line in zip(hands(board), LINES, strict=True)]


def _total(hand: Hand, size: int) -> str:
    if hand.is_bust:
        return _BUST
    is_soft = len(hand) < size and hand.tally > sum(card.points for card in hand)
    return f"{hand.tally}{_SOFT if is_soft else ''}"
