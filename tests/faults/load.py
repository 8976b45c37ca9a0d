"""Players who keep a real bot process busy, and hold it to all that it has shown them."""

import asyncio
import re
from dataclasses import dataclass

from bot.framework import actions
from bot.framework.discovery import feature_modules
from core.modes.solitaire.mode import replay as replay_solitaire
from core.modes.solo21.replay import replay as replay_round
from core.storage.games import load_games
from tests.loopback.messages import PATIENCE

feature_modules("actions")  # An id can be decoded only once its action is imported.

CARD = re.compile(r"\b(?:[2-9AJQK]|10)[CDHS]\b")
SEATS_TAKEN = re.compile(r"(\d) of 7 seats")
GAMES = ("solitaire", "21", "21", "daily", "table")


@dataclass(frozen=True)
class Seen:
    """A screen of a game. Every move shows a new card, takes a seat or ends the game."""

    game_id: int
    cards: set
    is_over: bool
    seats: int | None = None  # in a lobby

    @classmethod
    def on(cls, message):
        """None for a notice, such as that the database is down."""
        buttons = message.buttons if message else {}
        first = filter(None, [buttons.get("Check the shuffle"), buttons.get("Review")])
        ids = (getattr(actions.decode(id), "game", None) for id in (*first, *buttons.values()))
        if not (game_id := next(filter(None, ids), None)):
            return None
        if taken := SEATS_TAKEN.search(message.text):
            return cls(game_id, set(), False, int(taken[1]))
        is_over = "Review" in buttons or "Play again" in buttons
        return cls(game_id, set(CARD.findall(message.text)), is_over)

    def is_stored_in(self, game):
        if not game or (self.is_over and not game.is_over):
            return False
        if self.seats is not None:
            return len(game.seats) >= self.seats  # Nobody here leaves.
        if game.kind in ("21", "table"):
            view = replay_round(game).view()
            cards = [view.hole, *view.face_up, *(c for each in view.players for c in each.hand)]
        else:
            view = replay_solitaire(game).view()
            cards = [view.card, *view.board.values()]
        return bool(self.cards) and self.cards <= set(map(str, cards))


class Load:
    """Each player has one of `games`, and presses as soon as they are answered."""

    def __init__(self, discord, random, players, games=GAMES):
        self.discord, self.random, self.games = discord, random, games
        self.users = [discord.user(f"player{number}") for number in range(players)]
        self.friends = [discord.user(f"friend{number}") for number in range(players)]
        self.screens = {}  # what each has in front of them, which outlasts a restart
        self.sent = []
        self.shown = 0  # screens of games
        self.kinds = set()  # of the games that have been checked
        self.notices = []  # every other answer
        self._tasks = []

    def start(self):
        self._tasks = [asyncio.create_task(self._play(at)) for at in range(len(self.users))]

    async def stop(self):
        for task in self._tasks:
            task.cancel()
        for result in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(result, Exception):
                raise result

    async def wait_for(self, screens):
        """Until this many more screens of games have been shown."""
        wanted = self.shown + screens
        async with asyncio.timeout(PATIENCE):
            while self.shown < wanted:
                for task in self._tasks:
                    if task.done():
                        task.result()
                await asyncio.sleep(0.002)

    @property
    def unanswered(self):
        return sum(not interaction.message for interaction in self.sent)

    async def check(self, app):
        """How many screens were sent since the last check, and those that are not stored."""
        seen = [each for interaction in self.sent if (each := Seen.on(interaction.message))]
        self.sent = []
        ids = {each.game_id for each in seen}
        games = await app.database.read(lambda tx: load_games(tx, ids))
        self.kinds |= {game.kind for game in games.values()}
        return len(seen), [each for each in seen if not each.is_stored_in(games.get(each.game_id))]

    async def _play(self, number):
        game = self.games[number % len(self.games)]
        while True:
            act = self._at_table(number) if game == "table" else self._alone(number, game)
            self.sent.append(interaction := await act)
            message = (await interaction).message
            if Seen.on(message):
                self.screens[number] = message
                self.shown += 1
            elif game == "table" and (not message or "already" in message.text):
                # An answer was cut off, and these two no longer know where they stand.
                self._replace(number)
            else:
                self.notices.append(message.text)
                await asyncio.sleep(0.1)

    def _replace(self, number):
        self.screens.pop(number, None)
        self.users[number] = self.discord.user(f"newcomer{self.random.random()}")
        self.friends[number] = self.discord.user(f"friend{self.random.random()}")

    async def _alone(self, number, game):
        message = self.screens.get(number)
        if message and game == "daily" and Seen.on(message).is_over:
            self._replace(number)  # There is one attempt each.
        user = self.users[number]
        if not (message := self.screens.get(number)):
            return user.slash("21", wager="0.01") if game == "21" else user.slash(game)
        moves = ("Hit", "Hold", "Play again")
        labels = [label for label in message.buttons if label in moves or label.isdigit()]
        return user.press(message, self.random.choice(labels))

    async def _at_table(self, number):
        """The host and a friend, round after round."""
        both = self.users[number], self.friends[number]
        if not (message := self.screens.get(number)):
            return both[0].slash("table")
        message = self.discord.latest(message)
        if "Hit" in message.buttons:
            return self.random.choice(both).press(message, self.random.choice(["Hit", "Hold"]))
        taken = Seen.on(message).seats or 0
        if taken == len(both):
            return both[0].press(message, "Deal")
        if "Play again" in message.buttons:
            return both[taken].press(message, "Play again")
        return both[taken].submit(await both[taken].press(message, "Join"), "0.01")
