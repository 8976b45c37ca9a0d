"""Weeks in two card rooms, with downtime, deletions, racing processes and deaths in mid-post."""

import asyncio
from collections import defaultdict
from random import Random

import sqlalchemy as sa

from core.card_room import news as announcing
from core.card_room import prizes, rooms
from core.card_room.news import DAY_POST, WEEK_POST
from core.card_room.schema import Stage
from core.days import DAY
from core.modes import daily
from core.operator.audit import audit
from core.privacy.deletion import forget
from tests.support import ALICE, GUILD, fill_board, player, rows

GUILDS = (GUILD, GUILD + 1)
ROLE = 7


async def news(app, clock, name, guild_id, *, dies):
    """Of two processes that ask at once, one gets it. If that one dies, it comes round again."""
    claims = await asyncio.gather(*(announcing.claim(app, name, guild_id) for _ in range(2)))
    assert None in claims
    if not (claim := claims[0] or claims[1]):
        return None
    if dies:
        clock.advance(30)
        assert (await announcing.claim(app, name, guild_id)).news == claim.news
    await announcing.mark_done(app, claim)
    assert await announcing.claim(app, name, guild_id) is None
    return claim.news


async def prize_holders(app, guild_id):
    while moves := await prizes.claim(app, guild_id):
        for award in moves.take:
            await prizes.drop(app, award)
        for award in moves.give:
            await prizes.advance(app, award, Stage.GIVEN)
        await prizes.end_lease(app, moves, is_stuck=False)
    held = await rows(app, "SELECT user_id FROM awards WHERE guild_id = :id", id=guild_id)
    return {user_id for (user_id,) in held}


def totals(scores, guild_id, days):
    best = {
        who.id: sorted(played[day] for day in days if day in played)[-5:]
        for who, played in scores.items()
        if who.guild_id == guild_id
    }
    return {user_id: sum(each) for user_id, each in best.items() if each}


async def test_posts_and_prizes_agree_with_a_model(app, clock):
    random, scores = Random(21), defaultdict(dict)
    people = [player(number, GUILDS[number % 2]) for number in range(4)]
    for guild_id in GUILDS:
        await rooms.set_channel(app, ALICE, guild_id, 1)
        await rooms.set_prize(app, ALICE, guild_id, ROLE, "Champion")
    weeks_seen, champions = set(), {guild_id: set() for guild_id in GUILDS}
    first = int(clock.now // DAY)
    for day in range(first, first + 17):
        for who in random.sample(people, 2):
            board = (await daily.start(app, who)).layout
            slots = random.sample(range(1, 17), 16)
            scores[who][day] = (await fill_board(app, who, board, slots)).score
        if day == first + 11:
            await forget(app, people[0].id)
            del scores[people[0]]
            champions[GUILD].discard(people.pop(0).id)
        clock.advance(DAY)
        if random.random() < 0.25:
            continue  # The bot is down all day.

        monday = day + 1 - (day + 1 - 4) % 7 - 7
        for guild_id in GUILDS:
            posted = await news(app, clock, DAY_POST, guild_id, dies=random.random() < 0.3)
            shown = {row.user_id: row.value for row in posted.leaders} if posted else {}
            assert shown == totals(scores, guild_id, [day])

            week = totals(scores, guild_id, range(monday, monday + 7))
            is_new = (guild_id, monday) not in weeks_seen
            weeks_seen.add((guild_id, monday))
            if is_new:
                champions[guild_id] = {who for who in week if week[who] == max(week.values())}
            posted = await news(app, clock, WEEK_POST, guild_id, dies=random.random() < 0.3)
            shown = {row.user_id: row.value for row in posted.leaders} if posted else {}
            assert shown == (week if is_new and day + 1 < monday + 10 else {})
            assert await prize_holders(app, guild_id) == champions[guild_id]
    assert (await audit(app)).problems == []


async def test_the_audit_notices_a_card_room_that_would_stay_silent(app):
    await rooms.set_channel(app, ALICE, GUILD, 1)
    await app.database.write(lambda tx: tx.execute(sa.text("DELETE FROM timers")))
    assert f"Server {GUILD}: its timer {DAY_POST} is missing." in (await audit(app)).problems
