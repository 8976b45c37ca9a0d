"""Why work is not admitted."""

from core.errors import Refusal


class Busy(Refusal):
    _sentence = "Too much is under way."


class Restarting(Refusal):
    _sentence = "The bot is restarting."


class CoachBusy(Refusal):
    _sentence = "The coach is busy. Ask again in a few seconds."
