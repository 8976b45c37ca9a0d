"""The one kind of error that is meant for a player's eyes."""

__all__ = ["Refusal"]


class Refusal(Exception):
    """A request that changed nothing. The message tells the player why, in plain text."""


def echo(text: str, limit: int = 40) -> str:
    """Someone's own text, cut to one short printable line so that it can be quoted back."""
    line = "".join(char if char.isprintable() else " " for char in text).strip()
    return line[:limit]
