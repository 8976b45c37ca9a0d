"""Errors that are meant for people's eyes. Anything else is a fault."""

__all__ = ["Refusal"]


class Refusal(Exception):
    """A request that changed nothing. `str` tells why, in plain English.

    Each cause that a player can meet is a subclass, a dataclass if it has values, so that the bot
    can word it in the player's language.
    """

    _sentence = ""  # may name the fields, as in "Slot {slot} is taken."

    def __str__(self) -> str:
        return self._sentence.format_map(vars(self)) or super().__str__()


class SetupError(Exception):
    """Something the host must put right. The message gives the remedy and holds no password."""


class Unavailable(Exception):
    """The database is locked, full or down. The use case happened whole or not at all."""

    def __init__(self, cause: str, *, maybe_saved: bool = False) -> None:
        super().__init__(cause)
        self.maybe_saved = maybe_saved


def echo(text: str, limit: int = 40) -> str:
    """Someone's own text, cut to one short printable line so that it can be quoted back."""
    line = "".join(char if char.isprintable() else " " for char in text).strip()
    return line[:limit]
