"""Duelists in the simulation's crowd, with a model of what their duels must come to.

They are players of their own, whose presses share commits with everyone else's. Each press returns
as its commit does, so the model hears of them in the order in which they were stored. It counts
each player's rated duels and opponents, and leaves the ratings to the audit.
"""

from collections import Counter
from dataclasses import dataclass, field

from core.errors import Refusal
from core.modes import duel, solitaire
from core.privacy import deletion
from tests.faults.model import DAY
from tests.support import player, rows

OPEN = ("challenge", "playing")
FIRST_NUMBER = 10**6  # clear of the other players


@dataclass
class Side:
    user_id: int | None
    game_id: int | None = None
    slots: list = field(default_factory=list)
    is_done: bool = False
    score: int | None = None


@dataclass
class Match:
    id: int
    due_at: float
    invited: int | None
    sides: list
    stage: str = "challenge"
    is_rated: bool = False
    results: list | None = None

    def side(self, who):
        return next((side for side in self.sides if side.user_id == who.id), None)


class Duelists:
    def __init__(self, app, clock, random, count):
        self.app, self.clock, self.random = app, clock, random
        self.people = [player(FIRST_NUMBER + number) for number in range(count)]
        self.accounts, self.matches, self.rated = set(), [], {}
        self.met, self.most_met = (
            {},
            {},
        )  # by player: rated opponents, and the most at once
        self.played_at = {}  # by player: when a board of theirs last began or was finished
        self.subscribers = {}  # by player, for `reminder_model`
        self.pair_days, self.done, self.seen = Counter(), Counter(), Counter()

    def act(self):
        """This turn's presses, which may be run at once."""
        random, presses = self.random, []
        for who in self.people:
            mine = [each for each in self.matches if each.side(who) and each.stage == "playing"]
            offers = [each for each in self.matches[-4:] if each.stage != "playing"]
            roll = random.random()
            if roll < 0.01:
                presses.append(self._forget(who))
            elif roll < 0.15:
                presses.append(self._challenge(who, random.choice([None, *self.people[:2]])))
            elif roll < 0.45 and offers:
                answer = self._cancel if roll < 0.19 else self._accept
                presses.append(answer(who, random.choice(offers)))
            elif roll < 0.9 and mine:
                presses.append(self._play(who, mine[-1], gives_up=roll > 0.82))
        return presses

    def pass_time(self):
        for match in self.matches:
            self._catch_up(match)

    async def compare(self):
        for match in self.matches:
            shown = await duel.look(self.app, match.id)
            results = [each.result for each in shown.players if each.result] or None
            stored, expected = (shown.stage, results), (match.stage, match.results)
            assert stored == expected, f"Duel {match.id} gave {stored}, not {expected}"
        self.matches = [each for each in self.matches[:-4] if each.stage in OPEN] + self.matches[
            -4:
        ]
        stored = dict(
            await rows(self.app, "SELECT user_id, wins + draws + losses FROM duel_ratings")
        )
        assert stored == self.rated, f"The rated duels gave {stored}, not {self.rated}"
        stored = dict(await rows(self.app, "SELECT user_id, opponents FROM duel_ratings"))
        assert stored == self.most_met, f"The opponents gave {stored}, not {self.most_met}"

    async def _challenge(self, who, opponent):
        invited = opponent and opponent.id
        shown = await _tried(duel.challenge(self.app, who, 1, opponent and (invited, "Rival")))
        self.done["duel_challenge" if shown else "refused"] += 1
        assert bool(shown) == (invited != who.id and self._has_room(who))
        if shown:
            self.accounts.add(who.id)
            self.matches.append(Match(shown.id, self.clock() + DAY, invited, [Side(who.id)]))

    async def _accept(self, who, match):
        shown = await _tried(duel.accept(self.app, who, match.id))
        self.done["duel_accept" if shown else "refused"] += 1
        self._catch_up(match)
        if match.stage != "challenge":
            assert shown.stage == match.stage
            return
        is_welcome = match.invited in (None, who.id) and not match.side(who)
        assert bool(shown) == (is_welcome and self._has_room(who))
        if shown:
            self.accounts.add(who.id)
            match.sides.append(Side(who.id))
            match.stage, match.due_at, match.invited = "playing", self.clock() + DAY, None
            day = frozenset(side.user_id for side in match.sides), self.clock() // DAY
            self.pair_days[day] += 1
            match.is_rated = self.pair_days[day] <= 3
            for side, duelist in zip(match.sides, shown.players, strict=True):
                side.game_id = duelist.game_id
                self.played_at[side.user_id] = self.clock()

    async def _cancel(self, who, match):
        shown = await _tried(duel.cancel(self.app, who, match.id))
        self.done["duel_cancel" if shown else "refused"] += 1
        self._catch_up(match)
        if match.stage == "challenge" and (match.side(who) or match.invited == who.id):
            self._end(match, "cancelled")
        assert (shown.stage if shown else "challenge") == match.stage

    async def _play(self, who, match, gives_up):
        """A run of moves, each in a commit of its own."""
        side = match.side(who)
        free = [slot for slot in range(1, 17) if slot not in side.slots]
        for slot in self.random.sample(free, min(len(free), 1 if gives_up else 9)):
            move = self.app, who, side.game_id, len(side.slots)
            shown = await (solitaire.give_up(*move) if gives_up else solitaire.place(*move, slot))
            if gives_up or match.due_at <= self.clock():
                side.is_done = True
            elif not side.is_done:
                side.slots.append(slot)
                side.is_done, side.score = len(side.slots) == 16, shown.score
                if side.is_done:
                    self.played_at[who.id] = self.clock()
            assert (list(shown.view.board), shown.is_over) == (side.slots, side.is_done)
            self.done["duel_move"] += 1

    async def _forget(self, who):
        await deletion.forget(self.app, who.id)
        self.done["forget"] += 1
        self.accounts.discard(who.id)
        for kept in (self.rated, self.met, self.most_met, self.played_at, self.subscribers):
            kept.pop(who.id, None)
        for opponents in self.met.values():
            opponents.discard(who.id)
        for match in (each for each in self.matches if each.stage in OPEN):
            if match.invited == who.id:
                match.due_at = self.clock()
            if side := match.side(who):
                side.user_id, side.is_done, side.score = None, True, None

    def _has_room(self, who):
        return sum(each.stage in OPEN and bool(each.side(who)) for each in self.matches) < 5

    def _catch_up(self, match):
        is_due = match.due_at <= self.clock() or all(side.is_done for side in match.sides)
        if not is_due or match.stage not in OPEN:
            return
        if match.stage == "challenge":
            self._end(match, "lapsed")
            return
        first, second = (-1 if side.score is None else side.score for side in match.sides)
        if first == second == -1:
            self._end(match, "void")
            return
        match.results = ["win", "loss"] if first > second else ["loss", "win"]
        if first == second:
            match.results = ["draw", "draw"]
        if match.is_rated and all(side.slots for side in match.sides):
            players = {side.user_id for side in match.sides} - {None}
            for each in players:
                self.rated[each] = self.rated.get(each, 0) + 1
                self.met[each] = self.met.get(each, set()) | players - {each}
                self.most_met[each] = max(self.most_met.get(each, 0), len(self.met[each]))
        self._end(match, "decided")

    def _end(self, match, stage):
        match.stage = stage
        self.seen[stage] += 1


async def _tried(use_case):
    try:
        return await use_case
    except Refusal:
        return None
