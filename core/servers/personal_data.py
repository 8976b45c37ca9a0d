"""What servers add to an export and to a deletion. An admin need not have an account."""

import json

import sqlalchemy as sa

from core.days import iso_time
from core.modes.contract import Json
from core.servers.schema import Ban, admin_actions
from core.storage.transactions import Reader, Writer

_action = admin_actions.c


def export(tx: Reader, user_id: int) -> Json:
    def actions(column: sa.Column[int]) -> list[Json]:
        query = admin_actions.select().where(column == user_id)
        return [
            {"server": str(row.guild_id), "at": iso_time(row.at), "action": row.kind}
            | {"by": row.admin_name, "member": row.member_name, "details": json.loads(row.details)}
            for row in tx.query(query.order_by(*admin_actions.primary_key))
        ]

    return {
        "banned_in": [str(ban.guild_id) for ban in tx.rows(Ban, user_id)],
        "admin_actions_by_you": actions(_action.admin_id),
        "admin_actions_about_you": actions(_action.member_id),
    }


def forget(tx: Writer, user_id: int) -> bool:
    """Take them out of the servers' records, and say if they were in any. Their bans stay."""
    by_them = admin_actions.update().filter_by(admin_id=user_id)
    about_them = admin_actions.update().filter_by(member_id=user_id)
    blanks = (
        by_them.values(admin_id=None, admin_name=None),
        about_them.values(member_id=None, member_name=None, entry=None, details="{}"),
    )
    return sum(tx.execute(blank).rowcount for blank in blanks) > 0
