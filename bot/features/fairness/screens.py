"""Fingerprints, secrets, and how to check one against the other."""

from typing import Any

from bot.features.fairness import actions
from bot.framework import markup
from bot.framework.markup import lines, small, verbatim
from bot.framework.modes import presenter_for
from bot.framework.screen import (
    Button,
    Screen,
)
from bot.framework.translation import N_, _
from core.modes.contract import Record
from core.players.fairness import Fairness

_HOW = N_(
    "To check: the secret's SHA-256 is the fingerprint, and the deck is the 52 cards sorted by "
    "their HMAC-SHA256, with the secret as key and `phrase:card` as message. "
    "`twentyone verify` does both."
)


def _phrase(phrase: str) -> str:
    return verbatim(phrase) if phrase else _("*none*")


def _proof(record: Record[Any]) -> list[str | None]:
    proof = record.proof
    if proof.secret:
        secret = _("Secret: {secret}", secret=proof.secret)
    else:
        when = markup.countdown(proof.reveal_at)
        secret = _("Its secret is revealed once the day is over for everyone, {when}.", when=when)
    return [
        _("Fingerprint: {fingerprint}", fingerprint=proof.fingerprint),
        secret,
        _("Phrase: {phrase}", phrase=_phrase(proof.phrase)),
        small(_(_HOW)) if proof.secret else None,
    ]


def _title(record: Record[Any]) -> str:
    return presenter_for(record.kind).title()


def proof(record: Record[Any]) -> Screen:
    title = _("**The shuffle · #{number} {game}**", number=record.seat.number, game=_title(record))
    return Screen(lines(title, *_proof(record))).as_private_message()


def fairness(owner: int, found: Fairness) -> Screen:
    body = [
        _("**Your next game**"),
        _("Next fingerprint: {fingerprint}", fingerprint=found.next_fingerprint),
        _("Your phrase: {phrase}", phrase=_phrase(found.phrase)),
        small(
            _("The secret is already fixed. Stir it with a phrase of your own: `/fairness phrase`")
        ),
    ]
    last = found.last_game
    # A table's seven long phrases can fill the message. The open games are then left out.
    if found.open_games and not (last and len(_phrase(last.proof.phrase)) > 600):
        body += ["", _("**In play**")]
        body += [f"{_title(game)}: {game.proof.fingerprint}" for game in found.open_games]
    if last:
        body += ["", _("**Your last game** · {game}", game=_title(last)), *_proof(last)]
    clear = [Button(_("Clear phrase"), actions.ClearPhrase(owner))] if found.phrase else []
    return Screen(lines(*body), [clear], is_private=True)
