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
HINT_MEAN, HINT_WORST, REVIEW, PRESS = 0.025, 0.25, 2, 0.1


async def _ask(user, message, label):
    answer = await user.press(message, label)
    assert any(word in answer.message.text for word in ("**Best", "Review")), answer.message
    return answer.answered_after


async def play_round(user, hints, command="21"):
    """A round played as the coach says, with each hint's time added to `hints`."""
    message = (await user.slash(command, wager=WAGER)).message
    while "Hint" in message.buttons:
        hint = await user.press(message, "Hint")
        hints.append(hint.answered_after)
        (best,) = (label for label in hint.message.buttons if label.endswith("★"))
        message = (await user.press(hint.message, best)).message
    return message


async def play_solitaire(user, hints=None):
    """A game played at random, with a hint before each move if `hints` is there to time them."""
    rng = random.Random(user.name)
    message = (await user.slash("solitaire")).message
    while slots := [label for label in message.buttons if label.isdigit()]:
        if hints is not None:
            hints.append(await _ask(user, message, "Hint"))
        message = (await user.press(message, rng.choice(slots))).message
    return message


async def _alone(stage, name, play, count, mean=HINT_MEAN):
    hints, reviews = [], []
    for number in range(count):
        user = stage.discord.user(f"{name}{number}")
        reviews.append(await _ask(user, await play(user, hints), "Review"))
    report.within(f"{name} hint, mean of {len(hints)}", statistics.mean(hints), mean)
    report.within(f"{name} hint, worst", max(hints), HINT_WORST)
    report.within(f"{name} review, worst of {count}", max(reviews), REVIEW)


async def _beside_reviews(stage, games):
    bystanders = await stage.seat(BYSTANDERS)
    asker = stage.discord.user("asker")
    dealt = (await asker.slash("21", wager=WAGER)).message
    reviews = asyncio.gather(*(_ask(user, message, "Review") for user, message in games))

    async def ask_for_hints():
        times = []
        while not reviews.done():
            times.append(await _ask(asker, dealt, "Hint"))
            await asyncio.sleep(PAUSE)
        return times

    playing = (player.move_until(reviews.done, PAUSE) for player in bystanders)
    hints, *each = await asyncio.gather(ask_for_hints(), *playing)
    presses = [seconds for times in each for seconds in times]
    label = f"With {len(games)} reviews under way"
    report.within(f"{label}: worst of {len(presses)} presses", max(presses), PRESS)
    report.within(f"{label}: worst of {len(hints)} hints", max(hints), HINT_WORST)
    report.note(f"{label}: the last one's wait", report.ms(max(await reviews)))


async def _past_the_backlog(games):
    answers = await asyncio.gather(*(user.press(message, "Review") for user, message in games))
    reviewed = [answer for answer in answers if answer.message.text.startswith("**Review")]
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
        await play_solitaire(stage.discord.user("first"), first)
        report.note("The first hint, which starts the worker", report.ms(first[0]))
        await _alone(stage, "21", play_round, ROUNDS)
        blackjack = partial(play_round, command="blackjack")
        await _alone(stage, "Blackjack", blackjack, ROUNDS, blackjack_hints.MEAN)
        await _alone(stage, "Solitaire", play_solitaire, GAMES)
        users = [stage.discord.user(f"reviewer{number}") for number in range(TOO_MANY)]
        games = list(zip(users, await asyncio.gather(*map(play_solitaire, users)), strict=True))
        await _beside_reviews(stage, games[:GAMES])
        await _past_the_backlog(games)
