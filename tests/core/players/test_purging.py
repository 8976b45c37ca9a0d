"""Deleting a long history in steps."""

import pytest
import sqlalchemy as sa

from core.admin.seasons import end_season
from core.coaching import grading
from core.history import fairness, profiles, records
from core.modes import daily, solitaire, solo21, tables
from core.operator.audit import audit
from core.play.games import GameGone
from core.players.accounts import BeingDeleted
from core.privacy import deletion, exports
from core.privacy.deletion import Erasure
from tests.duels import accepted, won_by
from tests.faults.scenes import dealt_table, tamper
from tests.support import ALICE, BOB, GUILD, account, dump, hold_a_round, pass_time, rows


@pytest.fixture
async def open_round(app, monkeypatch):
    """Alice has a history of several steps, some of it with Bob, and open games."""
    monkeypatch.setattr(deletion, "GAMES_PER_STEP", 2)
    monkeypatch.setattr(deletion, "ENTRIES_PER_STEP", 5)
    game_id = await dealt_table(app, ALICE, BOB)
    for who in (ALICE, BOB):
        await tables.play(app, who, game_id, 0, "hold")
    for _ in range(4):
        await hold_a_round(app, ALICE, "1")
    await grading.grade_all(app)
    await hold_a_round(app, ALICE, "1")
    await solitaire.deal(app, ALICE)
    await daily.start(app, ALICE)
    return await solo21.deal(app, ALICE, "1")


async def test_the_player_is_gone_at_once_and_the_audit_is_clean_at_every_step(app, open_round):
    await won_by(app, ALICE)
    await accepted(app)
    assert await deletion.forget(app, ALICE.id) is Erasure.UNDER_WAY
    assert await profiles.profile(app, ALICE.id, GUILD) is None
    assert not await rows(app, "SELECT * FROM standings WHERE user_id = :id", id=ALICE.id)
    assert "Alice" not in str(await rows(app, "SELECT * FROM members"))
    await grading.grade_all(app)
    await end_season(app)

    steps = 0
    while await rows(app, "SELECT * FROM players WHERE erasing"):
        assert (await audit(app)).problems == []
        await pass_time(app)
        steps += 1
    assert 5 < steps < 12
    assert (await audit(app)).problems == []
    assert str(ALICE.id) not in str(await dump(app))
    assert [each.kind for each in (await records.games_page(app, BOB, 0)).items[-2:]] == [
        "duel",
        "table",
    ]
    await hold_a_round(app, ALICE)
    assert (await account(app, ALICE)).games == 1


async def test_meanwhile_they_can_neither_see_it_nor_play_nor_take_it_back(app, open_round):
    finished = (await records.games_page(app, ALICE, 0)).items[1].seat.game_id
    await deletion.forget(app, ALICE.id)
    before = await dump(app)
    await deletion.keep(app, ALICE.id)
    assert await deletion.forget(app, ALICE.id) is Erasure.UNDER_WAY
    assert (await records.games_page(app, ALICE, 0)).items == []
    for use in (
        solo21.deal(app, ALICE, "1"),
        fairness.show(app, ALICE),
        exports.export(app, ALICE, 10**6),
    ):
        with pytest.raises(BeingDeleted):
            await use
    for game_id in (finished, open_round.game_id):
        with pytest.raises(GameGone):
            await solo21.play(app, ALICE, game_id, 0, "hold")
    assert await dump(app) == before


async def test_a_deletion_that_lost_its_timer_is_reported(app, open_round):
    await deletion.forget(app, ALICE.id)
    await tamper(app, "DELETE FROM timers WHERE name = 'players.purge'")
    (problem,) = (await audit(app)).problems
    assert f"twentyone forget {ALICE.id}" in problem


async def test_anyone_elses_ledger_still_cannot_be_deleted(app, open_round):
    await deletion.forget(app, ALICE.id)
    delete = sa.text(f"DELETE FROM ledger WHERE user_id = {BOB.id}")
    with pytest.raises(sa.exc.IntegrityError, match="ledger_goes_only_with_its_player"):
        await app.database.write(lambda tx: tx.execute(delete))
