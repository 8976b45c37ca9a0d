"""What a duel refuses."""

from bot.framework.refusals import add_wordings
from bot.framework.translation import N_
from core.errors import Refusal
from core.modes.duel import refusals


class NobodyHere(Refusal):
    _sentence = "Nobody else can see this chat."


class BotOpponent(Refusal):
    _sentence = "Bots do not play."


add_wordings(
    {
        NobodyHere: N_("Nobody else can see this chat. Start a duel in a server or a group DM."),
        BotOpponent: N_("Bots do not play. Challenge a person, or leave the opponent out."),
        refusals.DuelGone: N_("That duel is no longer stored. Start a new one with /duel."),
        refusals.OwnChallenge: N_("You cannot duel yourself. Someone else has to accept."),
        refusals.NotInvited: N_("That challenge is for someone else. Make your own with /duel."),
        refusals.NotYourDuel: N_("That duel is between other players. Start your own with /duel."),
        refusals.TooManyDuels: N_(
            "You already have {limit} duels open. Finish or cancel one first."
        ),
        refusals.DuelNotOver: N_("The review opens once both players are done."),
        refusals.OpponentGone: N_("Your opponent has left. Challenge someone else with /duel."),
        refusals.RematchOpen: N_("That rematch is already open."),
        refusals.NoDuelHints: N_("A duel has no hints."),
    }
)
