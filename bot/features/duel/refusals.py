"""What a duel refuses."""

from core.errors import Refusal
from core.translation import N_


class NobodyHere(Refusal):
    _sentence = N_("Nobody else can see this chat. Start a duel in a server or a group DM.")


class BotOpponent(Refusal):
    _sentence = N_("Bots do not play. Challenge a person, or leave the opponent out.")
