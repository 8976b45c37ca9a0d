"""Small things that many tests need."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime
from types import SimpleNamespace

import sqlalchemy as sa

from core.cards import Deck
from core.economy.wallets import find_wallet, scorecards_of
from core.modes import solitaire, solo21
from core.play.features import timer_handlers
from core.runtime import timers
from core.runtime.app import Caller
from core.shuffle import shuffle
from core.solitaire.coach.reviewing import judge_move
from core.storage.rows import SHARED, Scorecard
from core.storage.schema import all_tables
from core.twentyone import Move

GUILD = 900_000_000_000_000_001
ALICE = Caller(100_000_000_000_000_001, "Alice", GUILD, "Alice")
BOB = Caller(100_000_000_000_000_002, "Bob", GUILD, "Bob")

# Decks for a solo round in which the player holds at once.
WIN, TIE, LOSE = "KH 9S QD 8C", "KH 9S 7D 8C", "KH 9S 6D 8C"


class Clock:
    """Stands still at noon UTC until it is moved."""

    def __init__(self):
        self.now = datetime(2030, 6, 1, 12, tzinfo=UTC).timestamp()

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += seconds


class Stack:
    """A source of decks, which is fair until it is called with some cards."""

    deck = None

    def __call__(self, cards):
        self.deck = Deck.stacked(Deck.parse(cards))

    def shuffle(self, secret, phrase):
        return self.deck or shuffle(secret, phrase)


def player(number, guild=GUILD):
    return Caller(200_000_000_000_000_000 + number, f"Player {number}", guild, f"Nick {number}")


async def account(app, who, economy=SHARED):
    """The fields of a player's account, a wallet and its results at 21, as one object."""

    def read(tx):
        if wallet := find_wallet(tx, who.id, economy):
            results = scorecards_of(tx, wallet).get("21") or Scorecard(who.id, economy, "21")
            return SimpleNamespace(**vars(tx.account(who.id)) | vars(wallet) | vars(results))
        return None

    return await app.database.read(read)


async def pass_time(app, instead=None):
    """Fire every timer that is due, and return their results. `instead` replaces some handlers."""
    handlers = (timer_handlers(app) | (instead or {})).items()
    return [result for each in handlers async for result in timers.fire_due(app, *each)]


async def rows(app, sql, **values):
    return await app.database.read(lambda tx: tx.query(sa.text(sql), **values).all())


@asynccontextmanager
async def left_open(engine, statement):
    """A transaction that has run this statement, and lasts as long as the block."""
    async with engine.begin() as connection:
        await connection.execute(sa.text(statement))
        yield


async def dump(app):
    """Every row of every table."""

    def read(tx):
        return {
            table.name: tx.query(sa.select(table).order_by(*table.primary_key)).all()
            for table in all_tables()
        }

    return await app.database.read(read)


async def hold_a_round(app, who, wager="5"):
    dealt = await solo21.deal(app, who, wager)
    return await solo21.play(app, who, dealt.game_id, dealt.ply, Move.HOLD)


async def fill_board(app, who, shown, slots=range(1, 17)):
    for slot in slots:
        shown = await solitaire.place(app, who, shown.game_id, shown.ply, slot)
    return shown


def real_mistakes(game):
    """A Solitaire game's mistakes, judged one move at a time."""
    verdicts = (judge_move(game, number) for number in range(1, len(game.moves) + 1))
    return tuple(verdict for verdict in verdicts if verdict.is_mistake)
