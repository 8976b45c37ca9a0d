"""A player's side of the checkable shuffle."""

from dataclasses import dataclass
from typing import Any

from core.modes.contract import Record
from core.players.accounts import open_account
from core.players.history import ended_records, open_records
from core.players.refusals import PhraseInvisible, PhraseTooLong
from core.runtime.app import Caller
from core.runtime.use_cases import batched_write
from core.shuffle import PHRASE_LIMIT, fingerprint
from core.storage.transactions import BatchWriter


@dataclass(frozen=True, slots=True)
class Fairness:
    next_fingerprint: str
    phrase: str
    open_games: list[Record[Any]]
    last_game: Record[Any] | None


@batched_write
def show(tx: BatchWriter, caller: Caller, phrase: str | None = None) -> Fairness:
    """Also sets the phrase, if one is given. A write even without: a fingerprint is a promise."""
    account = open_account(tx, caller.id)
    if phrase is not None:
        if len(phrase) > PHRASE_LIMIT:
            raise PhraseTooLong(PHRASE_LIMIT, len(phrase))
        if not phrase.replace("\N{ZERO WIDTH JOINER}", "").isprintable():
            raise PhraseInvisible
        account.phrase = phrase
    last = ended_records(tx, caller.id, [account.games])
    return Fairness(
        fingerprint(account.next_secret),
        account.phrase,
        open_records(tx, caller.id),
        last[0] if last else None,
    )
