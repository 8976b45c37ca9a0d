"""Auditing that each card room's posts and prize are waiting for their time."""

import sqlalchemy as sa

from core.card_room.news import DAY_POST, WEEK_POST
from core.card_room.schema import Stage, awards
from core.runtime.findings import Findings, Report, stream
from core.runtime.progress import Progress
from core.servers.schema import PRIZE, servers
from core.storage.schema import timers
from core.storage.transactions import Reader


def check(tx: Reader, report: Report, progress: Progress) -> None:
    progress("Checking card rooms", 0, None)
    server = servers.c
    has_room = server.channel_id.is_not(None)
    has_awards = sa.exists().where(awards.c.guild_id == server.guild_id)
    has_prize = server.prize_role_id.is_not(None) | has_awards
    for name, is_needed in ((DAY_POST, has_room), (WEEK_POST, has_room), (PRIZE, has_prize)):
        is_set = sa.exists().where(timers.c.name == name, timers.c.subject == server.guild_id)
        with stream(tx, sa.select(server.guild_id).where(is_needed, ~is_set)) as rows:
            for (guild_id,) in rows:
                Findings(report, f"Server {guild_id}").add(f"its timer {name} is missing")
    with stream(tx, awards.select().where(awards.c.stage.not_in(list(Stage)))) as rows:
        for award in rows:
            findings = Findings(report, f"Server {award.guild_id}")
            findings.add(f"the prize of player {award.user_id} is at no known stage")
