"""The checkable shuffle: a secret and a phrase fix the order of the deck."""

import hashlib
import hmac
import secrets

from core.cards import CARDS, Card, Deck

__all__ = ["PHRASE_LIMIT", "fingerprint", "new_secret", "shuffle"]

PHRASE_LIMIT = 64
SECRET_BYTES = 32


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def fingerprint(secret: bytes) -> str:
    """What a player is shown beforehand, so that the secret cannot be swapped later."""
    return hashlib.sha256(secret).hexdigest()


def shuffle(secret: bytes, phrase: str = "") -> Deck:
    """The 52 cards, sorted by HMAC-SHA256(secret, "<phrase>:<card>")."""

    def key(card: Card) -> bytes:
        return hmac.digest(secret, f"{phrase}:{card}".encode(), "sha256")

    return Deck(sorted(CARDS, key=key))
