"""A player's side of the checkable shuffle."""

from dataclasses import dataclass

from core.errors import Refusal
from core.history.records import ended_records, open_records
from core.play.modes import BareRecord
from core.players.accounts import ensure_account_or_visitor
from core.runtime.app import Caller, batched_write
from core.runtime.installation import get_property
from core.shuffle import PHRASE_LIMIT, fingerprint
from core.storage.transactions import BatchWriter
from core.text import BLANKS, is_visible, is_written
from core.translation import N_

SECRETS_RENEWED = "secrets_renewed_at"  # a property, which `restore` sets


@dataclass(eq=False)
class PhraseTooLong(Refusal):
    limit: int
    length: int
    _sentence = N_("A phrase has at most {limit} characters, not {length}.")


class PhraseInvisible(Refusal):
    _sentence = N_("A phrase cannot hold invisible characters: nobody could type it again.")


@dataclass(frozen=True, slots=True)
class Fairness:
    next_fingerprint: str
    phrase: str
    open_games: list[BareRecord]
    last_game: BareRecord | None
    renewed_at: int | None = None  # when a restore last replaced every next secret


@batched_write
def show(tx: BatchWriter, caller: Caller, phrase: str | None = None) -> Fairness:
    """Sets the phrase too, if given. Always a write, since the fingerprint's secret is stored."""
    person = ensure_account_or_visitor(tx, caller.id)
    if phrase is not None:
        if len(phrase) > PHRASE_LIMIT:
            raise PhraseTooLong(PHRASE_LIMIT, len(phrase))
        if phrase and not _can_be_retyped(phrase):
            raise PhraseInvisible
        person.phrase = phrase
    account = tx.account(caller.id)
    last = ended_records(tx, caller.id, [account.games]) if account else []
    renewed_at = get_property(tx, SECRETS_RENEWED)
    return Fairness(
        fingerprint(person.next_secret),
        person.phrase,
        open_records(tx, caller.id),
        last[0] if last else None,
        int(renewed_at) if renewed_at else None,
    )


def _can_be_retyped(phrase: str) -> bool:
    return all(map(is_written, phrase)) and is_visible(phrase) and not BLANKS.search(phrase)
