"""Opening accounts, and keeping track of where and as whom people play."""

import sqlalchemy as sa

from core.money import STARTING_BANKROLL
from core.runtime.app import App, Caller, reads, writes
from core.services import tombstones
from core.storage.boards import GLOBAL, home_scope
from core.storage.ledger import post
from core.storage.rows import Account, EntryKind
from core.storage.schema import members
from core.storage.tx import Tx
from core.storage.writes import Write


def rebuy_wait(tx: Tx, account: Account) -> int:
    """The seconds until this player may have a fresh bankroll."""
    if account.rebought_at is None:
        return 0
    return max(0, account.rebought_at + tx.rules.rebuy_wait - tx.now)


def account_for(tx: Tx, user_id: int) -> Account:
    """The player's account, opened if need be. In a read, the one that they would get."""
    if account := tx.account(user_id):
        return account
    account = Account(user_id)
    returning = tombstones.recall(tx, account)
    start = 0 if rebuy_wait(tx, account) else STARTING_BANKROLL
    if returning and start:
        account.rebought_at = tx.now  # or deleting would be a rebuy with no wait
    tx.add_account(account)
    post(tx, account, EntryKind.START, start)
    return account


def known_account(tx: Tx, user_id: int | None) -> Account:
    """The account behind an open seat, which cannot have been deleted."""
    account = tx.account(user_id) if user_id else None
    if not account:
        raise LookupError("An open seat has no account.")
    return account


def visit(tx: Tx, caller: Caller) -> Account:
    """The account of someone who is playing, which puts them on this server's boards."""
    account = account_for(tx, caller.id)
    seen = f"{tx.today} {caller.guild_id} {caller.name!r} {caller.nick!r}"
    if seen != account.last_seen:
        account.last_seen = seen
        member = {"user_id": caller.id, "seen_day": tx.today}
        tx.queue(Write.PUT_MEMBER, member | {"scope": home_scope(account), "name": caller.name})
        if caller.guild_id:
            member["scope"] = caller.guild_id
            tx.queue(Write.PUT_MEMBER, member | {"name": caller.nick or caller.name})
            tx.queue(Write.COPY_STANDINGS, member)
    return account


async def notice_name(app: App, caller: Caller) -> None:
    """Update the names of someone who is only looking. This puts nobody on a board."""
    if await _is_renamed(app, caller):
        await _rename(app, caller)


def _outdated(caller: Caller) -> tuple[sa.ColumnElement[bool], sa.ColumnElement[str]]:
    """Which of the player's names differ from those just seen, and what each should be."""
    home = members.c.scope <= GLOBAL
    name = sa.case((home, caller.name), else_=caller.nick or caller.name)
    here = home | (members.c.scope == (caller.guild_id or GLOBAL))
    return sa.and_(members.c.user_id == caller.id, here, members.c.name != name), name


@reads
def _is_renamed(tx: Tx, caller: Caller) -> bool:
    outdated, _ = _outdated(caller)
    return tx.query(sa.select(members.c.scope).where(outdated)).first() is not None


@writes
def _rename(tx: Tx, caller: Caller) -> None:
    if account := tx.account(caller.id):
        account.last_seen = "renamed"  # so that the next move writes its names again
        outdated, name = _outdated(caller)
        tx.execute(members.update().where(outdated).values(name=name))
