"""Which reminders are due. The clock starts at noon."""

import json

import pytest

from core import reminders
from core.days import DAY
from core.modes import daily, duel
from core.operator.audit import audit
from core.privacy import deletion
from core.privacy.exports import export
from core.rankings.leaderboards import leaderboard
from core.rankings.standings import ACTIVE_DAYS
from core.reminders import DealReminder, Status
from core.reminders.choices import NotPlaying
from core.runtime import outages, timers
from core.runtime.app import Caller
from tests.duels import accepted, fill
from tests.faults.scenes import dealt_table
from tests.reminders import take_reminders
from tests.support import ALICE, BOB, dump, fill_board, hold_a_round, pass_time, rows

HOUR = 3600
DEAL = DealReminder("de", is_started=False)
IN_A_DM = Caller(ALICE.id, "Alice")


@pytest.fixture
async def after(app, clock, no_faults):
    """Alice has asked for reminders. `after(seconds)` gives those that are then sent."""
    await hold_a_round(app, ALICE)
    await reminders.start(app, ALICE, "de")

    async def wait(seconds):
        clock.advance(seconds)
        return [reminder for _user_id, reminder in await take_reminders(app)]

    yield wait
    assert (await audit(app)).problems == []


async def status(app):
    return await app.database.read(lambda tx: reminders.look(tx, ALICE))


async def test_someone_who_has_not_played_gets_no_account(app):
    before = await dump(app)
    with pytest.raises(NotPlaying):
        await reminders.start(app, ALICE, "de")
    await reminders.stop(app, ALICE)
    await reminders.answer(app, ALICE, "de")
    assert await dump(app) == before


async def test_one_comes_each_day_at_the_hour_of_the_press(app, clock, after):
    noon = clock()
    await after(2 * HOUR + 1234)
    assert await reminders.start(app, ALICE, "de") == noon + DAY + 2 * HOUR
    assert await after(DAY - 1235) == []
    assert await after(1) == [DEAL]
    assert [await after(HOUR) for _ in range(24)] == [[]] * 23 + [[DEAL]]


async def test_a_finished_deal_needs_none_and_an_unfinished_one_does(app, after):
    await after(DAY - HOUR)
    await fill_board(app, ALICE, (await daily.start(app, ALICE)).layout)
    assert await after(HOUR) == []
    await after(DAY - HOUR)
    await daily.start(app, ALICE)
    assert await after(HOUR) == [DealReminder("de", is_started=True)]


@pytest.mark.parametrize(("late", "sent"), [(3 * HOUR - 1, [DEAL]), (3 * HOUR, [])])
async def test_after_downtime_only_a_fresh_one_is_sent(after, late, sent):
    assert await after(5 * DAY + late) == sent
    assert await after(DAY - late) == [DEAL]


async def test_yesterdays_is_not_sent_after_midnight(app, after):
    await after(11 * HOUR)
    await reminders.start(app, ALICE, "de")
    assert await after(DAY + HOUR) == []


async def test_neither_a_new_press_nor_a_clock_set_back_repeats_a_day(app, after):
    assert await after(DAY) == [DEAL]
    await reminders.stop(app, ALICE)
    await after(-DAY + HOUR)
    await reminders.start(app, ALICE, "de")
    assert await after(DAY) == []
    assert await after(DAY) == [DEAL]


@pytest.mark.parametrize("change", ["stop", "delete", "play"])
async def test_a_change_of_mind_while_the_dm_is_opened_is_heeded(app, clock, after, change):
    clock.advance(DAY)
    assert await reminders.prepare(app, ALICE.id)
    if change == "stop":
        await reminders.stop(app, ALICE)
    elif change == "delete":
        await deletion.forget(app, ALICE.id)
    else:
        await fill_board(app, ALICE, (await daily.start(app, ALICE)).layout)
    assert await reminders.claim(app, ALICE.id) is None


async def test_none_is_sent_while_a_deletion_waits_for_a_table(app, after):
    await accepted(app)
    await dealt_table(app, ALICE, BOB)
    await deletion.forget(app, ALICE.id)
    assert await after(21 * HOUR) + await after(3 * HOUR) == []


@pytest.mark.parametrize("starts_after", [0, 5 * HOUR, 20 * HOUR, 22 * HOUR])
async def test_a_duel_gets_one_with_three_hours_left(app, after, starts_after):
    await after(starts_after)
    state = await accepted(app)
    assert {each for _ in range(20) for each in await after(HOUR)} <= {DEAL}
    assert await after(HOUR - 1) == []
    (sent,) = await after(1)
    assert (sent.opponent, sent.deadline) == ("Bob", state.due_at)
    assert sent.game_id == state.player(ALICE.id).game_id
    await reminders.stop(app, ALICE)
    await reminders.start(app, ALICE, "de")
    assert await after(HOUR) == []


async def test_each_unfinished_duel_counts_even_from_before_the_press(app, after):
    await reminders.stop(app, ALICE)
    finished, *waiting = [await accepted(app) for _ in range(5)]
    await fill(app, finished, ALICE)
    await after(10 * HOUR)
    await reminders.start(app, ALICE, "de")
    sent = await after(11 * HOUR)
    assert [each.game_id for each in sent] == [each.player(ALICE.id).game_id for each in waiting]
    assert await after(13 * HOUR) == [DEAL]  # Four at once were ignored only once.


async def test_an_outage_moves_a_duels_reminder(app, clock, after):
    state = await accepted(app)
    await outages.note_up(app)
    clock.advance(2 * HOUR)
    await outages.note_down(app)
    assert await after(21 * HOUR - 1) == []
    (sent,) = await after(1)
    assert sent.deadline == state.due_at + 2 * HOUR == (await duel.look(app, state.id)).due_at


async def test_a_duel_that_has_run_out_gets_none(app, after):
    await accepted(app)
    assert await after(DAY) == [DEAL]


async def test_they_stop_after_three_are_ignored_and_that_is_news_for_a_day(app, after):
    assert [await after(DAY) for _ in range(5)] == [[DEAL]] * 3 + [[]] * 2
    await after(30 * DAY)
    assert await status(app) is Status.IGNORED
    for expected in (Status.IGNORED, Status.OFF):
        await reminders.mark_told(app, ALICE)
        await after(DAY // 2)
        assert await status(app) is expected
    await reminders.start(app, ALICE, "de")
    assert [await after(DAY) for _ in range(4)] == [[DEAL]] * 3 + [[]]
    assert await status(app) is Status.IGNORED


@pytest.mark.parametrize(
    "respond",
    [hold_a_round, daily.start, lambda app, who: reminders.answer(app, who, "de")],
    ids=["another game", "starting the deal", "a press"],
)
async def test_any_play_or_press_starts_the_count_again(app, after, respond):
    assert [await after(DAY) for _ in range(3)] == [[DEAL]] * 3
    await after(HOUR)
    await respond(app, ALICE)
    await after(-HOUR)
    assert [await after(DAY) for _ in range(4)] == [[DEAL]] * 3 + [[]]


async def test_a_game_that_runs_out_of_time_is_not_play(app, after):
    await daily.start(app, ALICE)
    for _ in range(3):
        assert await after(DAY) == [DEAL]
        await after(HOUR)
        await pass_time(app)
        await after(-HOUR)
    assert await after(DAY) == []


async def test_one_that_was_lost_was_not_ignored(app, after):
    for _ in range(5):
        assert await after(DAY) == [DEAL]
        await reminders.note_lost(app, ALICE.id)


async def test_a_deal_played_from_a_dm_counts_in_the_servers_league(app, after):
    await after((ACTIVE_DAYS - 1) * DAY)
    await reminders.answer(app, IN_A_DM, "de")
    shown = await fill_board(app, IN_A_DM, (await daily.start(app, IN_A_DM)).layout)
    (row,) = (await leaderboard(app, BOB, "weekly", False)).rows
    assert (row.name, row.value) == ("Alice", shown.score)


@pytest.mark.parametrize("games_per_step", [500, 0])
async def test_they_are_exported_and_deleted(app, after, monkeypatch, games_per_step):
    monkeypatch.setattr(deletion, "GAMES_PER_STEP", games_per_step)
    own = json.loads((await export(app, ALICE, 10**6)).data)["reminders"]
    assert (own["state"], own["locale"], own["hour_utc"]) == ("on", "de", 12)
    await deletion.forget(app, ALICE.id)
    assert await rows(app, "SELECT * FROM reminders") == []
    assert await timers.next_due(app, reminders.DUE) is None
