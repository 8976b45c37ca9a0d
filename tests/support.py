"""Small things that many tests need."""

from datetime import UTC, datetime

import sqlalchemy as sa

from core.runtime.app import Caller
from core.services import solitaire, twentyone
from core.storage.schema import metadata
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


def player(number, guild=GUILD):
    return Caller(200_000_000_000_000_000 + number, f"Player {number}", guild, f"Nick {number}")


async def account(app, who):
    return await app.database.read(lambda tx: tx.account(who.id))


async def rows(app, sql, **values):
    return await app.database.read(lambda tx: tx.query(sa.text(sql), **values).all())


async def dump(app):
    """Every row of every table."""

    def read(tx):
        return {
            table.name: tx.query(sa.select(table).order_by(*table.primary_key)).all()
            for table in metadata.sorted_tables
        }

    return await app.database.read(read)


async def hold_a_round(app, who, wager="5"):
    dealt = await twentyone.deal(app, who, wager)
    return await twentyone.play(app, who, dealt.game_id, dealt.ply, Move.HOLD)


async def fill_board(app, who, shown, slots=range(1, 17)):
    for slot in slots:
        shown = await solitaire.place(app, who, shown.game_id, shown.ply, slot)
    return shown
