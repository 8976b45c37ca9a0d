"""What the daily deal adds to an export."""

import sqlalchemy as sa

from core.days import date_of
from core.modes.contract import Json
from core.modes.daily.schema import daily_shares
from core.storage.transactions import Reader


def export(tx: Reader, user_id: int) -> Json:
    own = sa.select(daily_shares).filter_by(user_id=user_id).order_by(*daily_shares.primary_key)
    shares = [{"day": str(date_of(row.day)), "place": str(row.place_id)} for row in tx.query(own)]
    return {"daily_shares": shares}
