"""The simulation's duelists ask for reminders, with a model of which they must get."""

from collections import Counter
from dataclasses import dataclass, field
from math import inf

from core import reminders
from core.errors import Refusal
from tests.faults.model import DAY, HOUR
from tests.reminders import take_reminders
from tests.support import rows


@dataclass
class Subscriber:
    state: str = "off"
    hour: int = 0
    quiet_days: set = field(default_factory=set)
    warned_games: set = field(default_factory=set)
    unanswered: int = 0
    sent_at: float = -inf


class Subscribers:
    """They never play the daily deal, so each day's is due."""

    def __init__(self, duelists, random):
        self.duelists, self.random = duelists, random
        self.app, self.clock = duelists.app, duelists.clock
        self.done, self.seen = Counter(), Counter()

    @property
    def known(self):
        """The duelists hold these, as a deletion must drop them."""
        return self.duelists.subscribers

    async def turn(self):
        sent = Counter(
            (user_id, getattr(each, "game_id", "deal"))
            for user_id, each in await take_reminders(self.app)
        )
        expected = Counter(each for pair in self.known.items() for each in self._send(*pair))
        assert sent == expected, f"The reminders gave {sent}, not {expected}"
        for who in self.duelists.people:
            await self._act(who, self.random.random())
        stored = dict(await rows(self.app, "SELECT user_id, state FROM reminders"))
        states = {user_id: each.state for user_id, each in self.known.items()}
        assert stored == states, f"The subscriptions gave {stored}, not {states}"

    async def _act(self, who, roll):
        own = self.known.get(who.id)
        is_on = own and own.state == "on"
        if roll < (0.01 if is_on else 0.3):
            await self._start(who)
        elif is_on and roll < 0.02:
            await reminders.stop(self.app, who)
            own.state = "off"
            self.done["remind_stop"] += 1
        elif is_on and roll < 0.025:
            await reminders.note_refused(self.app, who.id)
            own.state = "refused"
            self.seen["refused"] += 1

    async def _start(self, who):
        try:
            await reminders.start(self.app, who, "en-GB")
        except Refusal:
            assert who.id not in self.duelists.accounts
            return
        own = self.known.setdefault(who.id, Subscriber())
        own.state, own.hour, own.unanswered = "on", self.clock() % DAY // HOUR, 0
        own.quiet_days.add(self.clock() // DAY)
        self.done["remind_start"] += 1

    def _send(self, user_id, own):
        now = self.clock()
        if own.state != "on" or not (due := self._due(user_id, own)):
            return []
        if self.duelists.played_at.get(user_id, -inf) >= own.sent_at:
            own.unanswered = 0
        if not own.unanswered or now >= own.sent_at + 3 * HOUR:
            if own.unanswered == 3:
                own.state = "ignored"
                self.seen["ignored"] += 1
                return []
            own.unanswered += 1
        own.sent_at = now
        own.warned_games.update(due)
        if "deal" in due:
            own.quiet_days.add(now // DAY)
        self.seen.update("of a deal" if each == "deal" else "of a duel" for each in due)
        return [(user_id, each) for each in due]

    def _due(self, user_id, own):
        now = self.clock()
        due = [
            side.game_id
            for match in self.duelists.matches
            if match.stage == "playing" and 0 < match.due_at - now <= 3 * HOUR
            for side in match.sides
            if side.user_id == user_id and not side.is_done and side.game_id not in own.warned_games
        ]
        is_time = own.hour <= now % DAY // HOUR < own.hour + 3
        return [*due, "deal"] if is_time and now // DAY not in own.quiet_days else due
