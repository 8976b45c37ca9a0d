"""Someone who has not played has no account, yet may have a promised secret or a phrase."""

from core.players.refusals import BeingDeleted
from core.storage.rows import Account, Visitor
from core.storage.transactions import BatchWriter, Reader


def find_visitor(tx: Reader, user_id: int) -> Visitor | None:
    return next(iter(tx.rows(Visitor, user_id)), None)


def find_choices(tx: Reader, user_id: int) -> Account | Visitor | None:
    """Whichever row holds a person's phrase, next secret and wish to hide."""
    if tx.is_erasing(user_id):
        raise BeingDeleted
    return tx.account(user_id) or find_visitor(tx, user_id)


def open_choices(tx: BatchWriter, user_id: int) -> Account | Visitor:
    choices = find_choices(tx, user_id)
    if not choices:
        choices = Visitor(user_id)
        tx.add(choices)
    return choices
