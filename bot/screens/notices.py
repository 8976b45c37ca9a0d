"""Short private answers for when something did not happen."""

from bot.screens.markup import plain
from bot.screens.screen import Screen
from core.errors import Refusal, Unavailable

NOT_YOURS = "That button belongs to someone else. Start your own game with /21 or /solitaire."
UNKNOWN = "That is no longer available. See /help for what you can do."
BUSY = "The bot is busy right now, so nothing was changed. Try again in a few seconds."
RESTARTING = "The bot is restarting, so nothing was changed. Your game will be here in a moment."


def notice(text: str) -> Screen:
    return Screen(text).aside()


def refusal(error: Refusal) -> Screen:
    return notice(plain(str(error)))


def outage(error: Unavailable) -> Screen:
    if error.maybe_saved:
        return notice(
            "The database stopped answering just as that was being saved. It was either saved "
            "whole or not at all: try again in a moment, and you will see which."
        )
    return notice("The database is not answering, so nothing was changed. Try again in a moment.")


def fault() -> Screen:
    return notice("Sorry, something went wrong on our side. Your games and bankroll are safe.")
