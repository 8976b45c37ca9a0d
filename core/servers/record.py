"""The record of what a server's admins have done."""

import json

import sqlalchemy as sa

from core.runtime.app import Caller
from core.servers.schema import AdminAction, Server, admin_actions
from core.storage.transactions import Reader, Writer


def record_action(
    tx: Writer,
    server: Server,
    admin: Caller,
    kind: str,
    member: Caller | None = None,
    **details: int | str | None,
) -> AdminAction:
    """`server` comes from `lock_settings`, which keeps the actions in order."""
    last = sa.select(sa.func.max(admin_actions.c.number)).filter_by(guild_id=server.guild_id)
    number = (tx.execute(last).scalar() or 0) + 1
    name = admin.nick or admin.name
    action = AdminAction(server.guild_id, number, tx.now, kind, json.dumps(details), admin.id, name)
    if member:
        action.member_id, action.member_name = member.id, member.nick or member.name
    tx.add(action)
    return action


def latest_actions(tx: Reader, guild_id: int, limit: int) -> list[AdminAction]:
    query = admin_actions.select().filter_by(guild_id=guild_id)
    return tx.load(AdminAction, query.order_by(admin_actions.c.number.desc()).limit(limit))


def starts_used(tx: Reader, guild_id: int) -> set[int]:
    """Every starting bankroll that the server has had."""
    changes = sa.select(admin_actions.c.details).filter_by(guild_id=guild_id, kind="economy")
    return {json.loads(details)["start"] for details in tx.query(changes).scalars()}
