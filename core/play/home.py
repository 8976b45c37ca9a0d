"""What each feature looks up for a player's home screen, in one snapshot."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

from core.runtime.app import Caller, read
from core.storage.transactions import Reader

Found = TypeVar("Found")
Look: TypeAlias = Callable[[Reader, Caller], Found]


def has_played(tx: Reader, caller: Caller) -> bool:
    account = tx.account(caller.id)
    return bool(account and account.last_seen)


@read
def look_around(tx: Reader, caller: Caller, looks: Sequence[Look[Any]]) -> tuple[bool, list[Any]]:
    """Whether the caller has played, and what each look found."""
    return has_played(tx, caller), [look(tx, caller) for look in looks]
