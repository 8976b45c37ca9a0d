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


@dataclass(frozen=True)
class Seen:
    """A screen of a game. Every move shows a new card or ends the game."""

    game_id: int
    cards: set
    is_over: bool

    @classmethod
    def on(cls, message):
        """None for a notice, such as that the database is down."""
        buttons = map(actions.decode, message.buttons.values()) if message else []
        game_id = next((button.game for button in buttons if hasattr(button, "game")), None)
        if game_id:
            return cls(game_id, set(CARD.findall(message.text)), "Review" in message.buttons)
        return None

    def is_stored_in(self, game):
        if not game or (self.is_over and not game.is_over):
            return False
        if game.kind == "21":
            view = replay_round(game).view()
            cards = [view.hole, *view.face_up, *view.players[0].hand]
        else:
            view = replay_solitaire(game).view()
            cards = [view.card, *view.board.values()]
        return bool(self.cards) and self.cards <= set(map(str, cards))


class Load:
    """Two in three play 21 and the rest Solitaire, each pressing as soon as they are answered."""

    def __init__(self, discord, random, players):
        self.discord, self.random = discord, random
        self.users = [discord.user(f"player{number}") for number in range(players)]
        self.screens = {}  # what each has in front of them, which outlasts a restart
        self.sent = []
        self.shown = 0  # screens of games
        self.notices = []  # every other answer
        self._tasks = []

    def start(self):
        self._tasks = [asyncio.create_task(self._play(*each)) for each in enumerate(self.users)]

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
        return len(seen), [each for each in seen if not each.is_stored_in(games.get(each.game_id))]

    async def _play(self, number, user):
        while True:
            self.sent.append(interaction := self._act(number, user))
            message = (await interaction).message
            if Seen.on(message):
                self.screens[number] = message
                self.shown += 1
            else:
                self.notices.append(message.text)
                await asyncio.sleep(0.1)

    def _act(self, number, user):
        if not (message := self.screens.get(number)):
            return user.slash("21", wager="0.01") if number % 3 else user.slash("solitaire")
        moves = ("Hit", "Hold", "Play again")
        labels = [label for label in message.buttons if label in moves or label.isdigit()]
        return user.press(message, self.random.choice(labels))
