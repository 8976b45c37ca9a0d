"""Errors whose messages are meant to be shown to people. Any other exception is a bug."""

from collections.abc import Callable
from typing import TypeAlias

from core.translation import _

__all__ = ["Refusal"]

Countdown: TypeAlias = Callable[[int], str]  # writes a Unix time as "in 2 minutes"


class Refusal(Exception):
    """A request that changed nothing. `str` says why, as plain text.

    Each cause that a player can see is a subclass (a dataclass if it has values). The text is in
    English, except while the bot is answering someone in their own language.
    """

    _sentence = ""  # marked with `N_`; it may name the fields, as in "Slot {slot} is taken."

    def __str__(self) -> str:
        return _(self._sentence, **vars(self)) if self._sentence else super().__str__()

    def when_to_retry(self, countdown: Countdown) -> str | None:
        """One more sentence, if waiting will help."""
        return None


class SetupError(Exception):
    """Something the host must fix. The message says how, and never contains a password."""


class Unavailable(Exception):
    """The database is locked, full or down. The use case was saved completely or not at all."""

    def __init__(self, cause: str, *, maybe_saved: bool = False) -> None:
        super().__init__(cause)
        self.maybe_saved = maybe_saved


class Locked(Unavailable):
    """Another connection holds a row that this work needs."""


class Damaged(Unavailable):
    """SQLite cannot read a page that this work needs."""


def stops_everything(error: Exception) -> bool:
    """Whether other work would fail too. If not, the cause lies in this work's own rows."""
    return type(error) is Unavailable
