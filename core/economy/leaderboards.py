"""The leaderboard of money."""

import sqlalchemy as sa

from core.economy.past_seasons import last_season
from core.rankings.definition import Leaderboard
from core.storage.schema import wallets

_wallet = wallets.c
BANKROLL = Leaderboard(
    "bankroll",
    sa.select(
        _wallet.user_id, _wallet.economy, (_wallet.bankroll + _wallet.in_play).label("value")
    ),
    honours=last_season,
)
