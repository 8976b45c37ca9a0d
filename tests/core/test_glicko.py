import random

import pytest

from core.glicko import DRAW, LOSS, WIN, Rating


def test_glickmans_worked_example():
    games = [(Rating(1400, 30), WIN), (Rating(1550, 100), LOSS), (Rating(1700, 300), LOSS)]
    rating = Rating(1500, 200, 0.06).after(games)
    # The paper rounds at each step, so its last digits are a little off.
    assert rating.value == pytest.approx(1464.06, abs=0.01)
    assert rating.deviation == pytest.approx(151.52, abs=0.01)
    assert rating.volatility == pytest.approx(0.05999, abs=0.00001)


def test_equals_move_by_equal_amounts_and_not_at_all_for_a_draw():
    won, drew, lost = (Rating().after([(Rating(), result)]) for result in (WIN, DRAW, LOSS))
    assert won.value - 1500 == pytest.approx(1500 - lost.value)
    assert won.value > drew.value == 1500
    assert drew.deviation < 350


def test_idle_periods_grow_only_the_deviation_up_to_a_newcomers():
    rating = Rating(1700, 50)
    assert rating.after_idle(0) == rating
    assert rating.after([]) == rating.after_idle(1) == Rating(1700, pytest.approx(51.0748))
    assert rating.after_idle(2.5).after_idle(0.5).deviation == pytest.approx(
        rating.after([]).after([]).after([]).deviation
    )
    assert rating.after_idle(100_000) == Rating(1700, 350)


def test_a_run_of_upsets_raises_the_volatility():
    assert Rating(1500, 50).after([(Rating(2200, 30), WIN)] * 10).volatility > 0.061


def test_any_win_gains_and_any_loss_costs():
    rng = random.Random(1)
    for _ in range(1000):
        one, other = (Rating(rng.uniform(0, 3500), rng.uniform(20, 350)) for _ in range(2))
        assert one.after([(other, LOSS)]).value < one.value < one.after([(other, WIN)]).value


def test_nonsense_is_refused():
    with pytest.raises(ValueError, match="negative"):
        Rating().after_idle(-1)
    with pytest.raises(ValueError, match="result"):
        Rating().after([(Rating(), 2)])
