"""Discord's faults in the simulation: edits that are refused, and a gateway that goes down."""

from collections import defaultdict


class Outages:
    """It also knows what truly happened, whatever the house was told."""

    def __init__(self, clock, random):
        self.clock, self.random = clock, random
        self.is_down = False
        self._up_since = 0
        self._down_until = self._refusing_until = 0
        self._out_of_reach = defaultdict(lambda: random.random() < 0.1)  # by game
        self._first_shown = {}  # when, by game and ply

    def change(self):
        """Called once time has passed, and before anyone presses."""
        now, random = self.clock(), self.random
        if self.is_down and now >= self._down_until:
            self.is_down, self._up_since = False, now
        elif random.random() < 0.03:
            self.is_down, self._down_until = True, now + random.choice([5, 40, 120])
        if random.random() < 0.06:
            self._refusing_until = now + random.choice([11, 15, 90, 200])

    def connected_since(self, _guild_id=None):
        return None if self.is_down else self._up_since

    def show(self, game_id, ply, *, is_open):
        """Whether Discord takes this edit. Some rounds can never be shown once they are dealt."""
        is_out_of_reach = is_open and self._out_of_reach[game_id]
        if is_out_of_reach or self.clock() < self._refusing_until:
            return False
        self._first_shown.setdefault((game_id, ply), self.clock())
        return True

    def seconds_to_play(self, game, seat):
        """For how long this hand has been in view, with its buttons working."""
        plies = range(seat.moved_at + 1, game.ply + 1)
        times = list(filter(None, (self._first_shown.get((game.id, ply)) for ply in plies)))
        if self.is_down or not times:
            return 0
        return self.clock() - max(min(times), self._up_since)
