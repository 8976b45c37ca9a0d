"""The buttons that open and step through a review."""

from collections.abc import Iterable

from bot.framework.actions import OnGame


class ShowReview(OnGame, code="review"):
    """The first screen, in a new private message."""


class ShowOverview(OnGame, code="review.start"):
    """Back to the first screen, in the same message."""


class ShowMistake(OnGame, code="review.step"):
    """It carries the numbers of all the mistakes, so that a step need not find them again."""

    packed: int
    number: int  # of the move to show

    @property
    def mistakes(self) -> list[int]:
        return [number for number in range(self.packed.bit_length()) if self.packed >> number & 1]


def pack(mistakes: Iterable[int]) -> int:
    """A bit for each move's number, since a list of twenty would not fit in a button's id."""
    return sum(1 << number for number in mistakes)
