"""The simulation with everyone at a table, while Discord refuses edits and drops its gateway."""

import pytest

from core.modes.tables.rounds import WAIT
from tests.faults.simulation import Simulation


def at_tables(app, clock):
    simulation = Simulation(app, clock, seed=21, people=12, neighbours=2)
    simulation.pauses = [0, 0, 0, 2, 35, 35]  # for double clicks, and for hands that go idle
    for person in simulation.people:
        at_table = 2 if person.number % 3 == 0 else 20
        person.tastes = {person._table: at_table, person._round: 3, person._account: 1}
        person._move = lambda: simulation.random.choice(["hit", "hit", "hold"])
    return simulation


async def test_nobody_is_held_on_a_hand_that_they_could_not_see_or_play(app, clock, no_faults):
    simulation = at_tables(app, clock)
    events = {"idle hand", "fresh turn", "refunded", "double click", "new host", "all back"}
    seen = simulation.model.seen_at_tables
    report = await simulation.run(6_000, lambda: simulation.actions < 600 or events - set(+seen))
    assert (report.problems, set(+seen)) == ([], events)


def start_at_once(tx, turn):
    turn.idle_at, turn.refund_at = tx.now + WAIT, None


async def test_the_model_notices_a_clock_that_runs_on_an_unshown_hand(
    app, clock, monkeypatch, caplog
):
    monkeypatch.setattr("core.modes.tables.rounds.stop_clock", start_at_once)
    with pytest.raises(AssertionError):
        await at_tables(app, clock).run(1_500)
    assert "'void'" in caplog.text  # A timer has logged that the model expected a refund.
