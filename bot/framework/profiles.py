"""A few lines of /profile, as told by the feature that they are about."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from bot.framework.discovery import discover_in_order
from core.charts import Chart
from core.players.profiles import Profile


@dataclass(frozen=True, slots=True)
class Figure:
    chart: Chart
    alt: str  # a sentence that says what the chart shows


class ProfileSection(ABC):
    """Each section is a subclass, in its feature's `profile.py`."""

    order: ClassVar[int]  # its place on the profile, lowest first

    @abstractmethod
    def text(self, found: Profile) -> str | None:
        """Its lines, of which the first starts with a name in bold. None leaves it out."""

    def figure(self, found: Profile) -> Figure | None:
        """Its part of the profile's picture."""
        return None


@cache
def profile_sections() -> list[ProfileSection]:
    return discover_in_order("profile", ProfileSection)
