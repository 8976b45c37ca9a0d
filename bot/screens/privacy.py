"""What is stored, and the buttons to export, hide or delete it."""

from bot.screens import actions
from bot.screens.markup import lines, small
from bot.screens.screen import BLUE, RED, Button, Screen
from core.services.erasure import Erasure
from core.services.privacy import Export

_KEPT = (
    "So that deleting is no way round the rebuy wait or today's one daily attempt, a keyed hash "
    "of your id is kept until those have passed. If you come back sooner, your fresh "
    "$20.00 counts as a rebuy, and may have to wait."
)
_ERASED = {
    Erasure.DONE: lines("**Your data has been deleted.**", small(_KEPT)),
    Erasure.AFTER_THE_ROUND: lines(
        "**You have a seat at a table.** Your data will be deleted as soon as that round ends "
        "or you leave it. There is nothing more to do.",
        small(_KEPT),
    ),
    Erasure.NOTHING_STORED: "Nothing is stored about you.",
}


def privacy(owner: int, is_hidden: bool, contact: str) -> Screen:
    body = lines(
        "**What this bot stores about you**",
        "- Your Discord id and last seen name",
        "- The servers you play in, with your nickname there and the day you last played",
        "- Your games, shuffle phrase, bankroll, ledger and statistics",
        "",
        "It cannot read messages. Anyone can look up your profile. "
        f"You are **{'hidden from' if is_hidden else 'shown on'}** the global boards.",
        # The host's own words, so a link in them is meant to work.
        f"Questions or problems: {contact or 'ask whoever added this bot.'}",
    )
    toggle = "Show on global boards" if is_hidden else "Hide from global boards"
    rows = [
        [
            Button("Export my data", actions.Export(owner, 0, 0), BLUE),
            Button("Delete my data", actions.AskDelete(owner), RED),
        ],
        [Button(toggle, actions.Hide(owner, not is_hidden))],
    ]
    return Screen(body, rows, is_private=True)


def confirm_delete(owner: int) -> Screen:
    body = lines(
        "**Delete all your data?** This cannot be undone.",
        "Your bankroll, games, ledger, names and ranks go, and an open round is forfeited. "
        "Your seats at past tables stay, without your name.",
        small(_KEPT),
    )
    buttons = [
        Button("Keep my data", actions.ShowPrivacy(owner), BLUE),
        Button("Yes, delete it all", actions.Delete(owner), RED),
    ]
    return Screen(body, [buttons], is_private=True)


def erased(result: Erasure) -> Screen:
    return Screen(_ERASED[result], is_private=True)


def exported(request: actions.Export, export: Export) -> Screen:
    done = request.games_done + request.entries_done
    file = (f"twentyone-{done}.json" if done or export.resume else "twentyone.json", export.data)
    if not export.resume:
        return Screen("Here is the rest." if done else "Here is all your data.", file=file).aside()
    more = Button("Next part", actions.Export(request.owner, *export.resume), BLUE)
    return Screen(
        "Your data is too large for one file. Here is a part.", [[more]], file=file
    ).aside()
