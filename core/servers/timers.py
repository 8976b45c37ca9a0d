"""Seasons that end by themselves."""

from core.servers.seasons import END, end_when_due

TIMERS = {END: end_when_due}
