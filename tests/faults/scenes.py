"""Databases with something in them, all of it fairly dealt so that an audit passes."""

import os

import pytest
import sqlalchemy as sa

from core.cards import Deck
from core.coaching import grading
from core.modes import daily, rivals, solitaire, solo21, tables
from core.operator.audit import audit
from core.solitaire import Rival
from core.storage.engine import run_once
from tests.support import ALICE, BOB, GUILD, fill_board, hold_a_round

on_postgres = pytest.mark.skipif(
    not os.environ.get("TEST_POSTGRES_URL"), reason="needs TEST_POSTGRES_URL"
)
on_sqlite = pytest.mark.skipif(bool(os.environ.get("TEST_POSTGRES_URL")), reason="is about SQLite")


async def assert_sound(app):
    problems = (await audit(app)).problems
    assert not problems, problems


async def lobby(app, *seated):
    """A table hosted by the first of these, each of whom has wagered $2.00. Returns its id."""
    game_id = (await tables.host(app, seated[0], GUILD, 1)).table.game_id
    for who in seated:
        await tables.join(app, who, game_id, "2")
    return game_id


async def dealt_table(app, *seated):
    game_id = await lobby(app, *seated)
    await tables.deal(app, seated[0], game_id)
    await tables.mark_shown(app, game_id, 0)
    return game_id


async def against(app, who, rival=Rival.BEGINNER):
    """Their open game against a rival, and the slots in which the coach would put its cards."""
    shown = await rivals.start(app, who, rival)
    game = await app.database.read(lambda tx: tx.game(shown.game_id))
    return shown, Rival.COACH.play(Deck.parse(game.deck)).moves


async def a_bit_of_everything(app):
    """Alice has finished one game of each kind, a table with Bob last. Bob has a round open."""
    await hold_a_round(app, ALICE)
    await grading.grade_some(app)
    await fill_board(app, ALICE, await solitaire.deal(app, ALICE))
    await fill_board(app, ALICE, (await daily.start(app, ALICE)).layout)
    game_id = await dealt_table(app, ALICE, BOB)
    for who in (ALICE, BOB):
        await tables.play(app, who, game_id, 0, "hold")
    await solo21.deal(app, BOB, "3")


async def tamper(app, statement):
    """Run SQL as someone with a shell would, past the triggers and foreign keys."""

    def change(connection):
        if connection.dialect.name == "postgresql":
            connection.execute(sa.text("SET LOCAL session_replication_role = replica"))
        else:
            names = sa.text("SELECT name FROM sqlite_master WHERE type = 'trigger'")
            for name in connection.scalars(names).all():
                connection.execute(sa.text(f"DROP TRIGGER {name}"))
        return connection.exec_driver_sql(statement).rowcount

    changed = await run_once(app.database.url, change, writes=True, foreign_keys=False)
    assert changed, "The statement changed nothing."
