import time

import pytest

from bot.clock import DiscordClock

HOUR = 3600


def test_it_ignores_a_step_of_the_machines_clock(monkeypatch):
    clock, now = DiscordClock(), time.time()
    monkeypatch.setattr(time, "time", lambda: now - HOUR)
    assert clock() == pytest.approx(now, abs=60)


def test_a_small_difference_changes_nothing_and_a_large_one_is_logged_once(caplog):
    clock = DiscordClock()
    clock.correct(time.time() - 5)
    assert clock() == pytest.approx(time.time(), abs=2)
    for _ in range(2):
        clock.correct(time.time() - HOUR)
    assert clock() == pytest.approx(time.time() - HOUR, abs=2)
    assert caplog.text.count("3600 seconds fast") == 1


def test_an_interaction_moves_it_only_forward():
    clock = DiscordClock()
    clock.catch_up(time.time() - HOUR)
    assert clock() == pytest.approx(time.time(), abs=2)
    clock.catch_up(time.time() + HOUR)
    assert clock() == pytest.approx(time.time() + HOUR, abs=2)
