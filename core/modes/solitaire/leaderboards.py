"""The leaderboard of Solitaire."""

import sqlalchemy as sa

from core.rankings.definition import Leaderboard
from core.storage.schema import players

SOLITAIRE = Leaderboard(
    "solitaire", sa.select(players.c.user_id, players.c.solitaire_ranked.label("value"))
)
