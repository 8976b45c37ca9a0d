"""A player's side of the checkable shuffle."""

from dataclasses import dataclass

from core.errors import Refusal
from core.services.accounts import account_for
from core.services.house import Who, moves
from core.services.records import Record, ended_records, open_records
from core.shuffle import PHRASE_LIMIT, fingerprint
from core.storage.tx import Tx


@dataclass(frozen=True, slots=True)
class Fairness:
    next_fingerprint: str
    phrase: str
    open_games: list[Record]
    last_game: Record | None


@moves
def show(tx: Tx, who: Who, phrase: str | None = None) -> Fairness:
    """Also sets the phrase, if one is given. A write even without: a fingerprint is a promise."""
    account = account_for(tx, who.id)
    if phrase is not None:
        if len(phrase) > PHRASE_LIMIT:
            raise Refusal(f"A phrase has at most {PHRASE_LIMIT} characters, not {len(phrase)}.")
        if not phrase.replace("\N{ZERO WIDTH JOINER}", "").isprintable():
            raise Refusal("A phrase cannot hold invisible characters: nobody could type it again.")
        account.phrase = phrase
    last = ended_records(tx, who.id, [account.games])
    return Fairness(
        fingerprint(account.next_secret),
        account.phrase,
        open_records(tx, who.id),
        last[0] if last else None,
    )
