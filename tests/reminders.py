"""Reminders through the use cases, with no Discord to send them."""

from math import inf

from core import reminders
from core.runtime import timers


async def take_reminders(app):
    """Each that is due, after its player's id."""
    taken = []
    while (await timers.next_due(app, reminders.DUE) or inf) <= app.database.clock():
        taken += [each async for each in timers.fire_due(app, reminders.DUE, _take)]
    return taken


async def _take(app, user_id):
    reminder = await reminders.prepare(app, user_id) and await reminders.claim(app, user_id)
    return (user_id, reminder) if reminder else None
