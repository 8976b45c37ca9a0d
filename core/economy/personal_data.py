"""What seasons add to an export."""

from core.days import iso_time
from core.economy.past_seasons import past_season
from core.economy.schema import season_leaders
from core.modes.contract import Json
from core.storage.rows import GLOBAL, SHARED
from core.storage.transactions import Reader


def export(tx: Reader, user_id: int) -> Json:
    query = season_leaders.select().filter_by(user_id=user_id)
    placings = [
        {
            "server": str(row.scope) if row.scope > 0 else None,
            "own_economy": row.economy == row.scope > 0,
            "ended_at": iso_time(row.ended_at),
            "value": row.value,
        }
        for row in tx.query(query.order_by(*season_leaders.primary_key))
    ]
    return {"seasons": placings}


def last_placings(tx: Reader, user_id: int) -> list[tuple[int, str, int]]:
    """Format 1 lists the shared economy's last season among the boards: scope, name and value."""
    theirs = season_leaders.select().filter_by(user_id=user_id, economy=SHARED)
    return [
        (row.scope, "season", row.value)
        for row in tx.query(theirs).all()
        if (last := past_season(tx, SHARED, max(row.scope, GLOBAL))) and last.number == row.season
    ]
