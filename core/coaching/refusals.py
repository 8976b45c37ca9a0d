"""Why the coach will not answer."""

from core.errors import Refusal


class GameNotOver(Refusal):
    _sentence = "Finish the game first."


class NoSuchDrill(Refusal):
    _sentence = "That drill is out of date. Start another with /drill."


class NoSuchMove(Refusal):
    _sentence = "That move is not part of this review."
