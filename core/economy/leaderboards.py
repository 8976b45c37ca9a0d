"""The leaderboard of money."""

import sqlalchemy as sa

from core.rankings.definition import Leaderboard
from core.rankings.ranking import Ranking, Standing
from core.storage.schema import wallets
from core.storage.transactions import Reader

LAST_SEASON = "season"  # the key of the standings that keep last season's leaders
HONOURS = 3


def last_season(tx: Reader, scope: int, limit: int = HONOURS) -> list[Standing]:
    return Ranking(tx, LAST_SEASON, scope, active_only=False).rows(0, limit)


_wallet = wallets.c
BANKROLL = Leaderboard(
    "bankroll",
    sa.select(
        _wallet.user_id, _wallet.economy, (_wallet.bankroll + _wallet.in_play).label("value")
    ),
    honours=last_season,
)
LEADERBOARDS = [BANKROLL]
