"""What a duel refuses."""

from dataclasses import dataclass

from core.errors import Refusal
from core.translation import N_


class DuelGone(Refusal):
    _sentence = N_("That duel is no longer stored. Start a new one with /duel.")


class OwnChallenge(Refusal):
    _sentence = N_("You cannot duel yourself. Someone else has to accept.")


class NotInvited(Refusal):
    _sentence = N_("That challenge is for someone else. Make your own with /duel.")


class NotYourDuel(Refusal):
    _sentence = N_("That duel is between other players. Start your own with /duel.")


@dataclass(eq=False)
class TooManyDuels(Refusal):
    limit: int
    _sentence = N_("You already have {limit} duels open. Finish or cancel one first.")


class DuelNotOver(Refusal):
    _sentence = N_("The review opens once both players are done.")


class OpponentGone(Refusal):
    _sentence = N_("Your opponent has left. Challenge someone else with /duel.")


class RematchOpen(Refusal):
    _sentence = N_("That rematch is already open.")


class NoDuelHints(Refusal):
    _sentence = N_("A duel has no hints.")
