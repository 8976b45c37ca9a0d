"""Why the coach will not answer."""

from core.errors import Refusal
from core.translation import N_


class GameNotOver(Refusal):
    _sentence = N_("Finish the game first.")


class NoSuchDrill(Refusal):
    _sentence = N_("That drill is out of date. Start another with /drill.")


class NoSuchMove(Refusal):
    _sentence = N_("That move is not part of this review.")
