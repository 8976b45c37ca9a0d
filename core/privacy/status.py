"""What is stored about a person, and hiding from the global leaderboards."""

from dataclasses import dataclass

from core.players.accounts import find_choices, open_choices
from core.runtime.app import Caller, read, write
from core.storage.rows import GLOBAL, Account
from core.storage.schema import members, standings
from core.storage.transactions import Reader, Writer


@dataclass(frozen=True, slots=True)
class Privacy:
    is_stored: bool  # whether there is anything to export or delete
    is_hidden: bool
    is_leaving: bool  # Their deletion waits for a game that others share.


@read
def status(tx: Reader, caller: Caller) -> Privacy:
    choices = find_choices(tx, caller.id)
    is_leaving = isinstance(choices, Account) and choices.leaving
    return Privacy(bool(choices), bool(choices and choices.hidden), is_leaving)


@write
def set_hidden(tx: Writer, caller: Caller, hidden: bool) -> None:
    if not hidden and not find_choices(tx, caller.id):
        return
    choices = open_choices(tx, caller.id)
    choices.hidden = hidden
    if isinstance(choices, Account):
        for table in (members, standings):
            home = table.update().where(table.c.user_id == caller.id, table.c.scope <= GLOBAL)
            tx.execute(home.values(scope=choices.home_scope))
