"""Calling off a game, sound or damaged."""

import json

import pytest
import sqlalchemy as sa

from core.admin import voiding
from core.errors import Refusal
from core.history import records
from core.modes import daily, solitaire, solo21, tables
from core.operator.audit import audit
from core.play.games import GameVoided
from core.privacy import deletion, exports
from core.storage.rows import State
from core.twentyone import Move
from tests.faults import scenes
from tests.support import ALICE, BOB, account, dump, hold_a_round, rows


async def solo(app):
    return (await solo21.deal(app, ALICE, "5")).game_id


async def board(app):
    return (await solitaire.deal(app, ALICE)).game_id


async def todays(app):
    return (await daily.start(app, ALICE)).layout.game_id


async def lobby(app):
    game_id = await scenes.lobby(app, ALICE)
    await tables.join(app, BOB, game_id, "1")
    await tables.leave(app, BOB, game_id)
    await tables.join(app, BOB, game_id, "7")
    return game_id


@pytest.mark.parametrize("start", [solo, board, todays, lobby])
@pytest.mark.parametrize(
    "damage",
    [
        "games SET moves = moves",
        "games SET moves = 'x y', deck = 'ZZ', rules = 'lost'",
        "games SET state = 'garbled'",
        "seats SET staked = 99, score = 3",
    ],
)
async def test_a_void_game_is_refunded_and_everything_still_opens(app, start, damage):
    game_id = await start(app)
    await app.database.write(lambda tx: tx.execute(sa.text(f"UPDATE {damage}")))

    await voiding.void(app, game_id)

    assert set(await rows(app, "SELECT bankroll, in_play FROM wallets")) == {(2000, 0)}
    assert not await rows(app, "SELECT * FROM timers WHERE subject = :id", id=game_id)
    assert (await audit(app)).problems == []
    (record,) = (await records.games_page(app, ALICE, 0)).items
    assert record.state is State.VOID
    (game,) = json.loads((await exports.export(app, ALICE, 10**6)).data)["games"]
    assert game["state"] == "void"


async def test_an_old_button_says_so_and_the_player_goes_on(app):
    game_id = await solo(app)
    assert (await voiding.void(app, game_id)).refunds == {ALICE.id: 500}
    with pytest.raises(GameVoided):
        await solo21.play(app, ALICE, game_id, 0, Move.HOLD)
    await hold_a_round(app, ALICE)
    assert (await account(app, ALICE)).games == 2


async def test_an_ended_or_unknown_game_is_refused(app):
    game_id = await solo(app)
    await voiding.void(app, game_id)
    before = await dump(app)
    with pytest.raises(Refusal, match="has ended"):
        await voiding.void(app, game_id)
    with pytest.raises(Refusal, match="no game 1"):
        await voiding.void(app, 1)
    assert await dump(app) == before


async def test_a_deletion_that_waited_for_the_game_goes_ahead(app):
    game_id = await lobby(app)
    await deletion.forget(app, BOB.id)
    await voiding.void(app, game_id)
    assert await account(app, BOB) is None
    assert (await audit(app)).problems == []
