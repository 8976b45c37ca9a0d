"""The screen that lets anyone check one shuffle, with a computer or with only a phone."""

import shlex

from bot.framework.markup import block, countdown, lines, small, verbatim
from bot.framework.screen import Screen
from core.modes.contract import Proof
from core.shuffle import shuffle
from core.translation import _

CARDS_IN_A_ROW = 6
COMMAND_LIMIT = 1500  # Quoting can make a table's seven phrases too long for a message.


def proof_screen(game: str, proof: Proof) -> Screen:
    """A new, private message. `game` names the game in its title."""
    body, file = proof_lines(proof), None
    if proof.secret:
        command = verify_command(proof.secret, proof.phrase)
        if len(verbatim(command)) > COMMAND_LIMIT:
            file = ("verify.txt", command.encode())
        body += [
            "",
            _("The deck, in dealing order:"),
            _deck(proof.secret, proof.phrase),
            _("To rebuild it yourself, run:"),
            None if file else verbatim(command),
            small(
                _(
                    "The secret's SHA-256 is the fingerprint. The deck is the 52 cards sorted by "
                    "their HMAC-SHA256, with the secret as key and `phrase:card` as message."
                )
            ),
        ]
    title = _("The shuffle · {game}", game=game)
    return Screen(lines(*body), title=title, file=file).as_private_message()


def proof_lines(proof: Proof) -> list[str | None]:
    if proof.secret:
        secret = _("Secret: {secret}", secret=proof.secret)
    elif proof.reveal_at:
        when = countdown(proof.reveal_at)
        secret = _("Its secret is revealed once it is over for everyone, {when}.", when=when)
    else:
        secret = _("Its secret is revealed once it is over for everyone.")
    return [
        _("Fingerprint: {fingerprint}", fingerprint=proof.fingerprint),
        secret,
        _("Phrase: {phrase}", phrase=phrase_text(proof.phrase)),
    ]


def phrase_text(phrase: str) -> str:
    return verbatim(phrase) if phrase else _("*none*")


def verify_command(secret: str, phrase: str) -> str:
    """The `=` keeps a phrase that starts with a dash from being read as an option."""
    return f"twentyone verify {secret}" + (f" --phrase={shlex.quote(phrase)}" if phrase else "")


def _deck(secret: str, phrase: str) -> str:
    cards = [f"{card!s:<3}" for card in shuffle(bytes.fromhex(secret), phrase)]
    starts = range(0, len(cards), CARDS_IN_A_ROW)
    return block(*(" ".join(cards[at : at + CARDS_IN_A_ROW]).rstrip() for at in starts))
