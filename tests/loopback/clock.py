"""Discord's own time, which its ids and its Date header carry."""

import itertools
import time

_DISCORD_EPOCH = 1_420_070_400_000
_serial = itertools.count()


class Clock:
    """Runs with the machine's clock, `offset` seconds ahead of it. The bot's is not moved."""

    def __init__(self):
        self.offset = 0

    def now(self):
        return time.time() + self.offset

    def advance(self, seconds):
        """A negative step makes the bot's clock the fast one."""
        self.offset += seconds

    def snowflake(self):
        """A new id that holds the time."""
        return (int(self.now() * 1000) - _DISCORD_EPOCH) << 22 | next(_serial) % (1 << 22)

    def age(self, snowflake):
        """The seconds since that id was made."""
        return self.now() - ((snowflake >> 22) + _DISCORD_EPOCH) / 1000
