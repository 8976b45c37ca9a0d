"""`twentyone verify`: the deck that a secret and a phrase stand for."""

import re

from core.errors import Refusal
from core.shuffle import SECRET_BYTES, fingerprint, shuffle
from core.text import echo

_DIGITS = 2 * SECRET_BYTES


def report(secret_text: str, phrase: str) -> str:
    secret = _read_secret(secret_text)
    try:
        deck = shuffle(secret, phrase)
    except UnicodeEncodeError:
        raise Refusal("The phrase is not valid text. Set the terminal to UTF-8.") from None
    return "\n".join(
        [
            f"Fingerprint: {fingerprint(secret)}",
            f'Phrase: "{phrase}"' if phrase else "Phrase: none",
            "Deck, first card first:",
            str(deck),
            "The fingerprint must be the one that you were shown before the game.",
        ]
    )


def _read_secret(text: str) -> bytes:
    """Parse the secret, ignoring any label, backticks and line breaks pasted with it."""
    digits = re.sub(r"[\s`]", "", text).lower().removeprefix("secret:").removeprefix("0x")
    remedy = f"Copy the {_DIGITS} characters after Secret: in /fairness or /history."
    if not digits:
        raise Refusal(f"Give the game's secret: twentyone verify SECRET [PHRASE]\n{remedy}")
    if stray := re.search(r"[^0-9a-f]", digits):
        raise Refusal(f"A secret has only 0-9 and a-f, but this has '{echo(stray[0])}'. {remedy}")
    if len(digits) != _DIGITS:
        raise Refusal(f"A secret has {_DIGITS} characters, but this has {len(digits)}. {remedy}")
    return bytes.fromhex(digits)
