"""A player's side of the checkable shuffle."""

from dataclasses import dataclass

from core.players.refusals import PhraseInvisible, PhraseTooLong
from core.runtime.app import Caller, moves
from core.services.accounts import account_for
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
def show(tx: Tx, caller: Caller, phrase: str | None = None) -> Fairness:
    """Also sets the phrase, if one is given. A write even without: a fingerprint is a promise."""
    account = account_for(tx, caller.id)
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
