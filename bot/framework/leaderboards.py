"""How a leaderboard reads, as told by the feature that owns it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from typing import ClassVar

from bot.framework import markup
from bot.framework.discovery import discover_in_order
from bot.framework.screen import Button
from bot.framework.translation import _
from core.rankings.pages import LeaderboardPage
from core.rankings.ranking import Standing
from core.runtime.app import App, Caller

WINNERS_NAMED = 5


class LeaderboardPresenter(ABC):
    """Each leaderboard has one subclass, in its feature's `leaderboards.py`."""

    name: ClassVar[str]  # as stored; marked with `N_`, since it is also a choice of /leaderboard
    order: ClassVar[int]  # its place in lists, lowest first

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def caption(self) -> str:
        """What it ranks by, with no full stop."""

    @abstractmethod
    def how_to_join(self) -> str:
        """A sentence for a player who is not on it."""

    @abstractmethod
    def format_value(self, value: int) -> str: ...

    async def headline(self, app: App, caller: Caller, shown: LeaderboardPage) -> str | None:
        """A line above the rows."""
        return None

    async def why_absent(self, app: App, caller: Caller, shown: LeaderboardPage) -> str:
        """What to tell this player, who is not on it."""
        return self.how_to_join()

    def buttons(self, shown: LeaderboardPage, viewer: int) -> list[Button]:
        """Its own, beside those that every leaderboard has."""
        return []

    def honours(self, standings: Sequence[Standing]) -> list[str]:
        """Lines about past winners, of whom there is at least one."""
        return self.rows(standings)

    def rows(self, standings: Sequence[Standing], viewer: int | None = None) -> list[str]:
        """The name comes last, so that a long or right-to-left one cannot shift the figures."""
        cells = [(f"#{row.rank:,}", self.format_value(row.value)) for row in standings]
        width = max((len(rank) + len(value) for rank, value in cells), default=0) + 2
        return [
            f"`{rank}{value.rjust(width - len(rank))}` "
            + (f"**{markup.name(row.name)}**" if row.user_id == viewer else markup.name(row.name))
            for row, (rank, value) in zip(standings, cells, strict=True)
        ]


def winner_names(standings: Sequence[Standing]) -> str:
    """The first few of those who share a win."""
    names = ", ".join(markup.name(row.name) for row in standings[:WINNERS_NAMED])
    return _("{names} and others", names=names) if len(standings) > WINNERS_NAMED else names


@cache
def leaderboard_presenters() -> Mapping[str, LeaderboardPresenter]:
    """By name, in order."""
    found = discover_in_order("leaderboards", LeaderboardPresenter)
    return {presenter.name: presenter for presenter in found}
