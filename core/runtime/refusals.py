"""Why work is not admitted."""

from core.errors import Refusal
from core.translation import N_


class Busy(Refusal):
    _sentence = N_("The bot is busy right now, so nothing was changed. Try again in a few seconds.")


class Restarting(Refusal):
    _sentence = N_(
        "The bot is restarting, so nothing was changed. Your game will be here in a moment."
    )


class CoachBusy(Refusal):
    _sentence = N_("The coach is busy. Ask again in a few seconds.")
