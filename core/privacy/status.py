"""What is stored about a person, and hiding from the global leaderboards."""

from dataclasses import dataclass

from core.players.accounts import account_or_visitor, ensure_account_or_visitor
from core.privacy.exports import has_data
from core.rankings.vacated import reoccupy, vacate
from core.runtime.app import Caller, read, write
from core.storage.rows import GLOBAL, Account
from core.storage.schema import members, standings
from core.storage.transactions import Reader, Writer


@dataclass(frozen=True, slots=True)
class Privacy:
    is_stored: bool  # whether there is anything to export
    is_hidden: bool
    is_leaving: bool  # Their deletion waits for a game that others share.


@read
def status(tx: Reader, caller: Caller) -> Privacy:
    person = account_or_visitor(tx, caller.id)
    is_leaving = isinstance(person, Account) and person.leaving
    return Privacy(has_data(tx, caller.id), bool(person and person.hidden), is_leaving)


@write
def set_hidden(tx: Writer, caller: Caller, hidden: bool) -> None:
    if not hidden and not account_or_visitor(tx, caller.id):
        return
    person = ensure_account_or_visitor(tx, caller.id)
    person.hidden = hidden
    if isinstance(person, Account):
        (vacate if hidden else reoccupy)(tx, caller.id, GLOBAL)
        for table in (members, standings):
            home = table.update().where(table.c.user_id == caller.id, table.c.scope <= GLOBAL)
            tx.execute(home.values(scope=person.home_scope))
