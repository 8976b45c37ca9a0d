"""Why the coach will not answer."""

from core.errors import Refusal


class GameNotOver(Refusal):
    _sentence = "Finish the game first."
