"""The button that shows a page of a leaderboard."""

from bot.framework.actions import Action


class ShowLeaderboard(Action, code="board"):
    """Anyone but `viewer` gets a private copy."""

    viewer: int
    name: str
    is_global: bool
    page: int


class ShowLeaderboardOn(ShowLeaderboard, code="board.day"):
    """The period that includes `day`, even once it is past."""

    day: int
