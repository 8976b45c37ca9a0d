"""The CPU time of a blackjack hint, with no answer remembered from an earlier one."""

import itertools
import statistics
import time

from core.blackjack import Blackjack, odds, solver
from core.blackjack.counts import POINTS
from core.blackjack.reasons import reason
from tests.benchmarks import report
from tests.benchmarks.blackjack_values import WAGER, deck_of

MEAN, WORST = 0.05, 0.25


def _time_hint(view):
    solver.hand_values.cache_clear()
    solver.split_value.cache_clear()
    start = time.process_time()
    odds(view)
    reason(view)
    return time.process_time() - start


async def run(_folder):
    report.heading("Blackjack: the coach's CPU time on every first decision")
    hands = itertools.combinations_with_replacement(POINTS, 2)
    decks = (deck_of(one, 5, two, up) for one, two in hands for up in POINTS)
    views = [Blackjack.deal(deck, WAGER).view() for deck in decks]
    first, *times = (_time_hint(view) for view in views if not view.is_over)
    report.note("The first hint, which may import NumPy", report.ms(first))
    report.within(f"Blackjack hint, mean of {len(times)}", statistics.mean(times), MEAN)
    report.within("Blackjack hint, worst", max(times), WORST)
