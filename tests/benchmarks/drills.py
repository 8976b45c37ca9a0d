"""Drills through the real process: asking for a position, and answering it."""

import random
import statistics

from tests.benchmarks import report
from tests.benchmarks.stage import running

DRILLS = 60
LIMIT = 0.25


async def _practise(user, game, count):
    """The times for each question and for each answer."""
    rng, questions, answers = random.Random(game), [], []
    shown = await user.slash("drill", game=game)
    for _ in range(count):
        moves = [label for label in shown.message.buttons if label.isalpha() or label.isdigit()]
        answer = await user.press(shown.message, rng.choice(moves))
        assert answer.message.text.lstrip("#* ").startswith(("Right", "Not the best"))
        shown = await user.press(answer.message, "Next")
        answers.append(answer.answered_after)
        questions.append(shown.answered_after)
    return questions, answers


async def run(folder):
    report.heading("Drills: from the press to its answer")
    async with running(folder) as stage:
        (player,) = await stage.seat(1)  # With an account, each miss is stored.
        for game in ("21", "solitaire", "blackjack"):
            await _practise(player.user, game, 1)  # This starts the worker and loads the coach.
            times = await _practise(player.user, game, DRILLS)
            for name, each in zip(("new position", "answer"), times, strict=True):
                report.note(f"{game} {name}, mean of {DRILLS}", report.ms(statistics.mean(each)))
                report.within(f"{game} {name}, worst", max(each), LIMIT)
