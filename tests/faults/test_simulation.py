import pytest

from tests.faults.simulation import Simulation

USE_CASES = {
    *("deal_blackjack", "play_blackjack"),
    *("deal", "play", "hint_round", "deal_board", "start_daily", "place", "hint_board", "rebuy"),
    *("host", "join", "leave", "deal_table", "play_table", "play_again", "pass_deadline"),
    "mark_shown",
    *("set_phrase", "hide", "forget", "adjust", "end_season", "refused"),
}
EVENTS = {
    *("blackjack on the deal", "double", "split"),
    *("stale press", "solitaire scored", "daily scored", "daily out of time"),
    *("table seat settled", "lobby out of time", "forced hold", "deletion put off"),
}


async def test_a_crowd_gets_what_the_model_says_and_the_audit_agrees(app, clock, no_faults):
    simulation = Simulation(app, clock, seed=21, people=18, is_short=True)

    def has_more_to_meet():
        return USE_CASES - set(simulation.presses.done) or EVENTS - set(+simulation.model.seen)

    report = await simulation.run(8_000, lambda: simulation.actions < 1_400 or has_more_to_meet())
    assert report.problems == []
    assert report.players == len(simulation.model.players) + len(simulation.duels.accounts)
    assert simulation.done["duel_move"]
    assert set(simulation.presses.done) == USE_CASES
    assert set(+simulation.model.seen) == EVENTS


@pytest.mark.parametrize(
    "mistake",
    [
        ("core.storage.rows.Game.awaits", lambda game, ply: not game.is_over),
        ("core.twentyone.Outcome.payout", lambda outcome, wager: wager),
    ],
    ids=["a second press counts", "a wrong payout"],
)
async def test_the_model_notices_a_mistake(app, clock, monkeypatch, mistake):
    monkeypatch.setattr(*mistake)
    with pytest.raises(AssertionError, match=r" gave .*, not "):
        await Simulation(app, clock, seed=21, people=27).run(2_000)
