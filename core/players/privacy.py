"""Hiding from the global leaderboards."""

from core.players.accounts import open_account
from core.runtime.app import Caller
from core.runtime.use_cases import read, write
from core.storage.rows import GLOBAL
from core.storage.schema import members, standings
from core.storage.transactions import Reader, Writer


@read
def is_hidden(tx: Reader, caller: Caller) -> bool:
    account = tx.account(caller.id)
    return bool(account and account.hidden)


@write
def set_hidden(tx: Writer, caller: Caller, hidden: bool) -> None:
    account = open_account(tx, caller.id)
    account.hidden = hidden
    for table in (members, standings):
        home = table.update().where(table.c.user_id == caller.id, table.c.scope <= GLOBAL)
        tx.execute(home.values(scope=account.home_scope))
