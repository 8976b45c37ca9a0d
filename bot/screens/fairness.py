"""Fingerprints, secrets, and how to check one against the other."""

from bot.screens import actions, history
from bot.screens.markup import lines, small, verbatim
from bot.screens.screen import Button, Screen
from core.services.fairness import Fairness
from core.services.records import Record

_HOW = (
    "To check: the secret's SHA-256 is the fingerprint, and the deck is the 52 cards sorted by "
    "their HMAC-SHA256, with the secret as key and `phrase:card` as message. "
    "`twentyone verify` does both."
)


def _phrase(phrase: str) -> str:
    return verbatim(phrase) if phrase else "*none*"


def _proof(record: Record) -> list[str | None]:
    proof = record.proof
    if proof.secret:
        secret = f"Secret: {proof.secret}"
    else:
        secret = (
            f"Its secret is revealed once the day is over for everyone, <t:{proof.reveal_at}:R>."
        )
    return [
        f"Fingerprint: {proof.fingerprint}",
        secret,
        f"Phrase: {_phrase(proof.phrase)}",
        small(_HOW if proof.secret else None),
    ]


def proof(record: Record) -> Screen:
    title = f"**The shuffle · #{record.seat.number} {history.KINDS[record.kind]}**"
    return Screen(lines(title, *_proof(record))).aside()


def fairness(owner: int, found: Fairness) -> Screen:
    body = [
        "**Your next game**",
        f"Next fingerprint: {found.next_fingerprint}",
        f"Your phrase: {_phrase(found.phrase)}",
        small("The secret is already fixed. Stir it with a phrase of your own: `/fairness phrase`"),
    ]
    last = found.last_game
    # Seven long phrases leave no room for this part, which is the least needed.
    if found.open_games and not (last and len(_phrase(last.proof.phrase)) > 600):
        body += ["", "**In play**"]
        body += [
            f"{history.KINDS[game.kind]}: {game.proof.fingerprint}" for game in found.open_games
        ]
    if last:
        body += ["", f"**Your last game** · {history.KINDS[last.kind]}", *_proof(last)]
    clear = [Button("Clear phrase", actions.ClearPhrase(owner))] if found.phrase else []
    return Screen(lines(*body), [clear], is_private=True)
