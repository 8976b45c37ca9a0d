"""Reminders by DM, for those who ask: of each day's deal, and of a duel that is running out."""

from core.play.features import Feature
from core.reminders import records
from core.reminders.choices import answer, is_subscribed, look, mark_told, start, stop
from core.reminders.schema import DUE, Status, subscriptions
from core.reminders.sending import (
    DealReminder,
    DuelReminder,
    Reminder,
    claim,
    note_lost,
    note_refused,
    prepare,
)

__all__ = [
    "DUE",
    "FEATURE",
    "DealReminder",
    "DuelReminder",
    "Reminder",
    "Status",
    "answer",
    "claim",
    "is_subscribed",
    "look",
    "mark_told",
    "note_lost",
    "note_refused",
    "prepare",
    "start",
    "stop",
]

FEATURE = Feature(
    "reminders",  # Its timer needs Discord, so its cog adds the handler.
    tables=[subscriptions],
    export=records.export,
    forget=records.forget,
    audits=[records.check],
)
