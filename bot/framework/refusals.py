"""Refusals in players' words. Each feature words its own, in its `refusals.py`."""

from collections.abc import Mapping
from functools import partial, singledispatch

from bot.framework.translation import N_, _
from core.errors import Refusal
from core.modes.refusals import GameGone, GameVoided
from core.runtime.refusals import Busy, CoachBusy, Restarting

BUSY = N_("The bot is busy right now, so nothing was changed. Try again in a few seconds.")


@singledispatch
def wording(refusal: Refusal) -> str:
    """What the player is told, as plain text. Add a cause with `@wording.register`."""
    return str(refusal)


@singledispatch
def when_to_retry(refusal: Refusal) -> str | None:
    """What follows the wording of a refusal that passes. It is markdown, to hold a timestamp."""
    return None


def add_wordings(messages: Mapping[type[Refusal], str]) -> None:
    """Word causes that need no code. A message's placeholders name the refusal's fields."""
    for cause, message in messages.items():
        wording.register(cause, partial(_fill_in, message))


def _fill_in(message: str, refusal: Refusal) -> str:
    return _(message, **vars(refusal))


add_wordings(
    {
        Busy: BUSY,
        Restarting: N_(
            "The bot is restarting, so nothing was changed. Your game will be here in a moment."
        ),
        CoachBusy: N_("The coach is busy. Ask again in a few seconds."),
        GameVoided: N_("That game was called off, and any wager was returned."),
        GameGone: N_("That game is no longer stored. Start a new one with /21 or /solitaire."),
    }
)
