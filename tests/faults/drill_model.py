"""Drills in the simulation. The audit checks that each comes from a real mistake."""

import asyncio

from core.coaching import drills
from core.play.features import all_topics


async def drill(app, who, random):
    """Answer one due mistake with a double press. It counts once, and is done for the day.

    Returns the actions that it took.
    """
    topic = random.choice(list(all_topics(app).values()))
    asked = await drills.ask(app, who, topic.name)
    if not asked.due:
        return ["drill_ask"]
    move = random.choice(topic.moves(asked.position))
    first, second = await asyncio.gather(*(drills.answer(app, who, asked, move) for _ in range(2)))
    assert first.days_left == second.days_left
    assert first.days_left in ((1, 2) if first.verdict.is_mistake else (0, 1))
    assert (await drills.ask(app, who, topic.name)).position != asked.position
    return ["drill_ask", "drill_answer", "drill_answer", "drill_ask"]
