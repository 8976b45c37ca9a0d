"""Climbers of the ladder in the simulation's crowd, with a model of all that they may be shown.

They are players of their own, as the duelists are. The model reads each game's secret and its
rival's moves from the database once. It deals, scores and keeps the ladder for itself.
"""

import asyncio
from collections import Counter
from dataclasses import dataclass

from core.cards import Deck
from core.errors import Refusal
from core.modes import rivals, solitaire
from core.modes.rivals.use_cases import think
from core.privacy import deletion
from core.solitaire import Rival
from tests.faults.rules import Board, deck_of
from tests.support import player, rows

FIRST_NUMBER = 2 * 10**6  # clear of the other players
STORED = "SELECT secret, rival_games.moves FROM games JOIN rival_games ON game_id = id AND id = :id"


@dataclass(eq=False)
class Match(Board):
    rival: Rival | None = None
    plan: list | None = None  # the slots that its player means to press
    theirs: Board | None = None  # once the rival has played
    is_shared: bool = False

    @property
    def deck(self):
        return deck_of(self.secret, self.phrase)

    def shown(self):
        """The rival's cards go no further than the player's own, until the game is over."""
        is_over = self.state != "open"
        score = self.score if self.state == "finished" else None
        cards = their_score = lead = None
        if self.theirs:
            cards = list(zip(self.theirs.slots, self.deck, strict=False))
            cards = cards if is_over else cards[: self.ply]
            their_score = self.theirs.score if is_over else None
            lead = None if score is None else score - their_score
        return self.id, self.slots, is_over, score, self.rival, cards, their_score, lead


def _summary(shown):
    view, theirs = shown.view, shown.view.their_board
    cards = None if theirs is None else [(slot, str(card)) for slot, card in theirs.items()]
    own = shown.game_id, list(view.board), shown.is_over, shown.score
    return *own, view.rival, cards, view.their_score, view.lead


class Climbers:
    def __init__(self, app, random, count):
        self.app, self.random = app, random
        self.people = [player(FIRST_NUMBER + number) for number in range(count)]
        self.matches = {who: [] for who in self.people}  # since they were last deleted
        self.results = {who: [] for who in self.people}  # the rival and who won, oldest first
        self.done, self.seen = Counter(), Counter()

    @property
    def accounts(self):
        return {who.id for who, matches in self.matches.items() if matches}

    def act(self):
        """This turn's presses, which may be run at once."""
        random, presses = self.random, []
        for who in self.people:
            mine, roll = self.matches[who], random.random()
            playing = [each for each in mine if each.state == "open" and each.score is None]
            if roll < 0.015:
                presses.append(self._forget(who))
            elif roll < 0.1 or not playing:
                (rival,) = random.choices(list(Rival), [12, 3, 1, 1, 1, 1])
                presses += [self._start(who, rival) for _ in range(random.choice([1, 1, 2]))]
            elif roll < 0.25:
                match = random.choice(mine[-3:])
                presses += [self._share(who, match), self._share(who, match)]
            elif roll < 0.4:  # Give up, perhaps on an old screen.
                match = random.choice(mine[-2:])
                presses.append(self._press(who, match, match.ply - random.choice([0, 0, 1]), None))
            else:
                presses.append(self._play(who, playing[-1], random.choice([4, 20]), roll < 0.5))
        return presses

    async def think(self, app, game_id):
        """The timer's handler, with a coach that is often too busy."""
        if self.random.random() < 0.5:
            return
        await think(app, game_id)
        for who, match in self._all():
            if match.id == game_id:
                ((_, moves),) = await rows(app, STORED, id=game_id)
                match.theirs = Board(game_id, secret=match.secret)
                for slot in moves.split():
                    match.theirs.place(int(slot))
                self.seen["late for a game given up"] += match.state == "closed"
                self.seen["late for a full board"] += match.score is not None
                self._finish_if_ready(who, match)

    async def compare(self):
        for who in self.people:
            mine = self.matches[who]
            for match in mine[-3:]:
                self._check(await solitaire.look(self.app, who, match.id), match)
            status = await rivals.status_of(self.app, who)
            playing = {(each.game_id, each.rival, each.ply) for each in status.open_games}
            stored = status.ladder.beaten, status.ladder.wins_in_a_row, playing
            playing = {(each.id, each.rival, each.ply) for each in mine if each.state == "open"}
            expected = *self._ladder(who), playing
            assert stored == expected, f"The ladder of {who.id} gave {stored}, not {expected}"
            self.seen["beaten"] += bool(status.ladder.beaten)

    def _ladder(self, who):
        beaten, in_a_row = set(), dict.fromkeys(Rival, 0)
        for rival, result in self.results[who]:
            in_a_row[rival] = in_a_row[rival] + 1 if result == "won" else 0
            if in_a_row[rival] == 2:
                beaten.add(rival)
        return beaten, in_a_row

    async def _start(self, who, rival):
        shown, mine = await rivals.start(self.app, who, rival), self.matches[who]
        self.done["rival_start"] += 1
        if match := next((m for m in mine if (m.rival, m.state) == (rival, "open")), None):
            self._check(shown, match)
            return
        mine.append(match := Match(shown.game_id, rival=rival))
        self._check(shown, match)
        ((match.secret, _),) = await rows(self.app, STORED, id=match.id)

    async def _play(self, who, match, moves, is_double):
        """A run of moves. Playing as the coach would tends to win, and copying the rival draws."""
        if not match.plan:
            deck = Deck.parse(" ".join(match.deck))
            like = self.random.choice([Rival.COACH, Rival.COACH, match.rival, None])
            match.plan = like.play(deck).moves if like else range(1, 17)
        for ply, slot in list(enumerate(match.plan))[match.ply :][:moves]:
            await asyncio.gather(
                *(self._press(who, match, ply, slot) for _ in range(1 + is_double))
            )

    async def _press(self, who, match, ply, slot):
        """With no slot, give up."""
        move = self.app, who, match.id, ply
        shown = await (solitaire.place(*move, slot) if slot else solitaire.give_up(*move))
        self.done["rival_move"] += 1
        if (match.state, match.ply, match.score) != ("open", ply, None):
            self.seen["stale press"] += 1
        elif slot:
            match.place(slot)
            self._finish_if_ready(who, match)
        else:
            self._end(who, match, "closed", "given up")
        self._check(shown, match)

    async def _share(self, who, match):
        try:
            shown = await rivals.share(self.app, who, match.id)
        except Refusal:
            shown = None
        self.done["rival_share" if shown else "refused"] += 1
        assert bool(shown) == (match.state == "finished" and not match.is_shared)
        if shown:
            match.is_shared = True
            self._check(shown, match)

    async def _forget(self, who):
        await deletion.forget(self.app, who.id)
        self.done["forget"] += 1
        self.seen["deleted while thinking"] += any(not each.theirs for each in self.matches[who])
        self.matches[who], self.results[who] = [], []

    def _all(self):
        return [(who, match) for who, matches in self.matches.items() for match in matches]

    def _finish_if_ready(self, who, match):
        if match.state == "open" and match.score is not None and match.theirs:
            lead = match.score - match.theirs.score
            self._end(who, match, "finished", "won" if lead > 0 else "lost" if lead else "drawn")

    def _end(self, who, match, state, result):
        match.state = state
        self.seen[result] += 1
        self.seen[f"{result} after a win"] += self._ladder(who)[1][match.rival] == 1
        self.results[who].append((match.rival, result))

    def _check(self, shown, match):
        stored, expected = _summary(shown), match.shown()
        assert stored == expected, f"Game {match.id} gave {stored}, not {expected}"
