"""The leaderboard of skill."""

import sqlalchemy as sa

from core.coaching.accuracy import accuracy_column
from core.rankings.definition import Leaderboard
from core.storage.schema import players

SKILL_TOPIC = "21"  # Its grades are on the account, where the leaderboard reads them.
SKILL = Leaderboard(
    "skill", sa.select(players.c.user_id, accuracy_column(players.c.grades).label("value"))
)
