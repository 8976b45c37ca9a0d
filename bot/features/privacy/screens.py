"""What is stored, and the buttons to export, hide or delete it."""

from bot.features.privacy import actions
from bot.framework import markup
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, RED, Button, Screen
from bot.framework.translation import N_, _
from core.players.erasure import Erasure
from core.players.exports import Export

_KEPT = N_(
    "So that deleting is no way round the rebuy wait or today's one daily attempt, a keyed hash "
    "of your id is kept until those have passed. If you come back sooner, your fresh "
    "$20.00 counts as a rebuy, and may have to wait."
)


def privacy(owner: int, is_hidden: bool, contact: str) -> Screen:
    body = lines(
        _("**What this bot stores about you**"),
        _("- Your Discord id and last seen name"),
        _("- The servers you play in, with your nickname there and the day you last played"),
        _("- Your games, shuffle phrase, bankroll, ledger and statistics"),
        "",
        markup.sentences(
            _("It cannot read messages. Anyone can look up your profile."),
            _("You are **hidden from** the global boards.")
            if is_hidden
            else _("You are **shown on** the global boards."),
        ),
        # The contact is the host's own text. It is not escaped, so that a link in it works.
        _("Questions or problems: {contact}", contact=contact)
        if contact
        else _("Questions or problems: ask whoever added this bot."),
    )
    toggle = _("Show on global boards") if is_hidden else _("Hide from global boards")
    rows = [
        [
            Button(_("Export my data"), actions.Export(owner, 0, 0), BLUE),
            Button(_("Delete my data"), actions.AskDelete(owner), RED),
        ],
        [Button(toggle, actions.Hide(owner, not is_hidden))],
    ]
    return Screen(body, rows, is_private=True)


def confirm_delete(owner: int) -> Screen:
    body = lines(
        _("**Delete all your data?** This cannot be undone."),
        _(
            "Your bankroll, games, ledger, names and ranks go, and an open round is forfeited. "
            "Your seats at past tables stay, without your name."
        ),
        small(_(_KEPT)),
    )
    buttons = [
        Button(_("Keep my data"), actions.ShowPrivacy(owner), BLUE),
        Button(_("Yes, delete it all"), actions.Delete(owner), RED),
    ]
    return Screen(body, [buttons], is_private=True)


def erased(result: Erasure) -> Screen:
    if result is Erasure.NOTHING_STORED:
        return Screen(_("Nothing is stored about you."), is_private=True)
    if result is Erasure.DONE:
        outcome = _("**Your data has been deleted.**")
    else:
        outcome = _(
            "**You have a seat at a table.** Your data will be deleted as soon as that round ends "
            "or you leave it. There is nothing more to do."
        )
    return Screen(lines(outcome, small(_(_KEPT))), is_private=True)


def exported(request: actions.Export, export: Export) -> Screen:
    done = request.games_done + request.entries_done
    file = (f"twentyone-{done}.json" if done or export.resume else "twentyone.json", export.data)
    if not export.resume:
        return Screen(
            _("Here is the rest.") if done else _("Here is all your data."), file=file
        ).as_private_message()
    more = Button(_("Next part"), actions.Export(request.owner, *export.resume), BLUE)
    return Screen(
        _("Your data is too large for one file. Here is a part."), [[more]], file=file
    ).as_private_message()
