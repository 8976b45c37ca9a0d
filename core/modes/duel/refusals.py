"""What a duel refuses."""

from dataclasses import dataclass

from core.errors import Refusal


class DuelGone(Refusal):
    _sentence = "That duel is no longer stored."


class OwnChallenge(Refusal):
    _sentence = "A duel takes two different players."


class NotInvited(Refusal):
    _sentence = "That challenge is for someone else."


class NotYourDuel(Refusal):
    _sentence = "That duel is between other players."


@dataclass(eq=False)
class TooManyDuels(Refusal):
    limit: int
    _sentence = "A player has at most {limit} duels open."


class DuelNotOver(Refusal):
    _sentence = "The duel is not over yet."


class OpponentGone(Refusal):
    _sentence = "The opponent has deleted their data."


class RematchOpen(Refusal):
    _sentence = "The rematch is already open."


class NoDuelHints(Refusal):
    _sentence = "A duel has no hints."
