"""Hints, reviews and drills through the real process, alone and under load."""

import asyncio
import random
import statistics
from functools import partial

from tests.benchmarks import report
from tests.benchmarks.stage import WAGER, running

ROUNDS = 100
GAMES = 10  # of Solitaire
DRILLS = 30
AT_ONCE = 20  # reviews
BYSTANDERS = 10
PAUSE = 0.05  # seconds between one bystander's presses


async def _hint(user, message, times):
    """The game with its hint. The time that took is added to `times`."""
    label = next(label for label in message.buttons if label.startswith("Hint"))
    answer = await user.press(message, label)
    assert "**Best" in answer.message.text, answer.message
    times.append(answer.answered_after)
    return answer.message


async def _review(user, message):
    answer = await user.press(message, "Review")
    assert "**Result" in answer.message.text, answer.message
    return answer


async def _step_times(user, message):
    times = []
    while "Next" in message.buttons:
        answer = await user.press(message, "Next")
        message = answer.message
        assert "**Mistake" in message.text, message
        times.append(answer.answered_after)
    return times


async def play_round(user, hints, command="21"):
    """A round played at random, with each hint's time added to `hints`."""
    rng = random.Random(user.name)
    message = (await user.slash(command, wager=WAGER)).message
    while "Review" not in message.buttons:
        message = await _hint(user, message, hints)
        moves = [label for label in message.buttons if label != "Why?"]
        message = (await user.press(message, rng.choice(moves))).message
    return message


async def play_solitaire(user, hints=None):
    """A game played at random, with a hint before each move if `hints` is there to time them."""
    rng = random.Random(user.name)
    message = (await user.slash("solitaire")).message
    while "Review" not in message.buttons:
        if hints is not None:
            message = await _hint(user, message, hints)
        slots = [label for label in message.buttons if label[0].isdigit()]
        message = (await user.press(message, rng.choice(slots))).message
    return message


async def _drill_times(user, game, count):
    rng, times = random.Random(game), []
    shown = await user.slash("drill", game=game)
    for _ in range(count):
        moves = [label for label in shown.message.buttons if label.isalpha() or label.isdigit()]
        moves.remove("Home")
        answer = await user.press(shown.message, rng.choice(moves))
        assert answer.message.text.lstrip("#* ").startswith(("Right", "Not the best"))
        shown = await user.press(answer.message, next(iter(answer.message.buttons)))
        times += answer.answered_after, shown.answered_after
    return times


async def _alone(stage, game, play, count):
    hints, reviews, steps = [], [], []
    for number in range(count):
        user = stage.discord.user(f"{game}{number}")
        review = await _review(user, await play(user, hints))
        assert review.message.files or game != "solitaire", "The review has lost its chart."
        reviews.append(review.answered_after)
        steps += await _step_times(user, review.message)
    drills = await _drill_times(user, game, DRILLS)
    times = statistics.mean(hints), *map(max, (hints, reviews, steps, drills))
    report.row(game.capitalize(), *map(report.ms, times))


async def _beside_reviews(stage):
    """A hint that waited behind these reviews and their charts would take seconds."""
    users = [stage.discord.user(f"reviewer{number}") for number in range(AT_ONCE)]
    games = await asyncio.gather(*map(play_solitaire, users))
    bystanders = await stage.seat(BYSTANDERS)
    asker = stage.discord.user("asker")
    dealt = (await asker.slash("21", wager=WAGER)).message
    reviews = asyncio.gather(*map(_review, users, games))

    async def ask_for_hints():
        times = []
        while not reviews.done():
            await _hint(asker, dealt, times)
            await asyncio.sleep(PAUSE)
        return times

    playing = (player.move_until(reviews.done, PAUSE) for player in bystanders)
    hints, *each = await asyncio.gather(ask_for_hints(), *playing)
    answers = await reviews
    charts = sum(bool(answer.message.files) for answer in answers)
    report.table(f"Beside {AT_ONCE} Solitaire reviews at once", "Figure")
    report.row("The worst hint", report.ms(max(hints)))
    report.row("The worst move", report.ms(max(map(max, each))))
    report.row("The last review's wait", f"{max(each.answered_after for each in answers):.1f} s")
    report.row("Reviews shown with their chart", str(charts))


async def run(folder):
    async with running(folder) as stage:
        user, hints = stage.discord.user("first"), []
        review = await _review(user, await play_solitaire(user, hints))
        report.table("After a start", "Time")
        report.row("The first hint", report.ms(hints[0]))
        report.row("The first review", report.ms(review.answered_after))

        report.table(
            "Game",
            "Hint, mean",
            "Hint, worst",
            "Review's first screen, worst",
            "Review's step, worst",
            "Drill's question or answer, worst",
        )
        await _alone(stage, "21", play_round, ROUNDS)
        await _alone(stage, "blackjack", partial(play_round, command="blackjack"), ROUNDS)
        await _alone(stage, "solitaire", play_solitaire, GAMES)
        await _beside_reviews(stage)
