"""Hints and reviews through the real process, alone and under load."""

import asyncio
import random
import statistics
from functools import partial

from core.runtime.worker import BACKLOG
from tests.benchmarks import blackjack_hints, report
from tests.benchmarks.stage import WAGER, running

ROUNDS = 200
GAMES = 20
BYSTANDERS = 10
PAUSE = 0.05  # seconds between one bystander's presses
TOO_MANY = BACKLOG + 20
HINT_MEAN, HINT_WORST, REVIEW, STEP, PRESS = 0.025, 0.25, 1, 0.25, 0.1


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
        moves = [label for label in message.buttons if label != "Hint"]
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


async def _alone(stage, name, play, count, hint_mean=HINT_MEAN):
    hints, reviews, steps = [], [], []
    for number in range(count):
        user = stage.discord.user(f"{name}{number}")
        review = await _review(user, await play(user, hints))
        reviews.append(review.answered_after)
        steps += await _step_times(user, review.message)
    report.within(f"{name} hint, mean of {len(hints)}", statistics.mean(hints), hint_mean)
    report.within(f"{name} hint, worst", max(hints), HINT_WORST)
    report.within(f"{name} review's first screen, worst of {count}", max(reviews), REVIEW)
    report.within(f"{name} review's step, worst of {len(steps)}", max(steps), STEP)


async def _beside_reviews(stage, games):
    """A hint that waited behind these reviews and their charts would take seconds."""
    bystanders = await stage.seat(BYSTANDERS)
    asker = stage.discord.user("asker")
    dealt = (await asker.slash("21", wager=WAGER)).message
    reviews = asyncio.gather(*(_review(user, message) for user, message in games))

    async def ask_for_hints():
        times = []
        while not reviews.done():
            await _hint(asker, dealt, times)
            await asyncio.sleep(PAUSE)
        return times

    playing = (player.move_until(reviews.done, PAUSE) for player in bystanders)
    hints, *each = await asyncio.gather(ask_for_hints(), *playing)
    presses = [seconds for times in each for seconds in times]
    answers = await reviews
    label = f"With {len(games)} reviews and charts"
    charts = sum(bool(answer.message.files) for answer in answers)
    report.check(f"{label}: drawn in time", str(charts), "all", charts == len(answers))
    report.within(f"{label}: worst of {len(presses)} presses", max(presses), PRESS)
    report.within(f"{label}: worst of {len(hints)} hints", max(hints), HINT_WORST)
    longest = max(answer.answered_after for answer in answers)
    report.note(f"{label}: the last one's wait", report.ms(longest))


async def _past_the_backlog(games):
    answers = await asyncio.gather(*(user.press(message, "Review") for user, message in games))
    reviewed = [answer for answer in answers if "**Result" in answer.message.text]
    refused = [answer for answer in answers if "coach is busy" in answer.message.text]
    report.check(
        f"{len(games)} reviews at once: done + told the coach is busy",
        f"{len(reviewed)} + {len(refused)}",
        f"backlog of {BACKLOG}",
        bool(refused) and len(reviewed) + len(refused) == len(games),
    )


async def run(folder):
    report.heading("Coach: from the press to its answer")
    async with running(folder) as stage:
        first = []
        user = stage.discord.user("first")
        review = await _review(user, await play_solitaire(user, first))
        report.note("The first hint, which starts the worker", report.ms(first[0]))
        report.note("The first review, which starts its worker", report.ms(review.answered_after))
        await _alone(stage, "21", play_round, ROUNDS)
        blackjack = partial(play_round, command="blackjack")
        await _alone(stage, "Blackjack", blackjack, ROUNDS, blackjack_hints.MEAN)
        await _alone(stage, "Solitaire", play_solitaire, GAMES)
        users = [stage.discord.user(f"reviewer{number}") for number in range(TOO_MANY)]
        games = list(zip(users, await asyncio.gather(*map(play_solitaire, users)), strict=True))
        await _beside_reviews(stage, games[:GAMES])
        await _past_the_backlog(games)
