import json
import re

import discord
import pytest

from bot.feature_list import FEATURES
from bot.features import drills as screens
from bot.framework.actions import decode
from bot.framework.screen import Tone
from core.coaching import drills, grading
from core.coaching.drills import DrillSet
from core.days import DAY
from core.privacy import exports
from core.runtime.app import Caller
from tests.bot.features.test_limits import assert_fits
from tests.bot.people import colour, labels, parts
from tests.largest import ID
from tests.support import LOSE, dump

AGAIN = "You got this one wrong before."
BAD_BOARD = "KH QH JH KS QS JS KD QD JD KC QC JC AH AS AD AC"


def reply(message):
    return message.text.lstrip("#* ")


async def test_a_mistake_returns_until_it_is_right_on_two_days(app, alice, stack, clock):
    stack(LOSE)
    await alice.hold_a_round()
    await grading.grade_all(app)
    for move, start, progress in (
        ("Hold", "Not the best", "2 more days"),
        ("Hit", "Right", "1 more day"),
        ("Hit", "Right", "Learned"),
    ):
        asked = await alice.slash("drill")
        assert asked.ephemeral
        assert "Dealer  ?? 8C\nYou     KH 6D (16)" in asked.text
        assert (AGAIN in asked.text, labels(asked)) == (True, ["Hit", "Hold", "Home"])
        answer = await alice.press(asked, move)
        assert reply(answer).startswith(start)
        assert colour(answer) == (Tone.WON if move == "Hit" else Tone.LOST).value
        assert "**Best move: Hit.** Holding" in answer.text
        assert progress in answer.text
        assert "A new position" in (await alice.press(answer, "Next")).text
        clock.advance(DAY)
    assert "A new position" in (await alice.slash("drill")).text

    exported = json.loads((await exports.export(app, Caller(alice.id, "Alice"), 10**6)).data)
    (kept,) = exported["drills"]
    assert (kept["game"], kept["move"], kept["days_right"]) == ("21", "hold", 2)
    assert kept["game_id"] == exported["games"][0]["id"]


async def test_a_blackjack_mistake_after_a_split(app, alice, stack):
    stack("8H 9S 8D 6C KH 3D 2C KS")
    shown = await alice.slash("blackjack", wager="5")
    for move in ("Split", "Stand", "Stand"):
        shown = await alice.press(shown, move)
    await grading.grade_all(app)
    asked = await alice.slash("drill", game="blackjack")
    assert "Hand 2  8D 3D (11)" in asked.text
    assert "Your move on hand 2." in asked.text
    assert [each["label"] for each in parts(asked) if each.get("disabled")] == ["Split"]
    answer = await alice.press(asked, "Double")
    assert reply(answer).startswith("Right")
    assert "Double: +" in answer.text


async def test_a_solitaire_mistake_is_shown_on_its_board(app, alice, stack):
    stack(BAD_BOARD)
    await alice.fill(await alice.slash("solitaire"))
    await grading.grade_all(app)
    asked = await alice.slash("drill", game="solitaire")
    assert "Card to place:" in asked.text
    assert (AGAIN in asked.text, len(labels(asked))) == (True, 21)
    first_empty = min((each for each in labels(asked) if each.isdigit()), key=int)
    answer = await alice.press(asked, first_empty)  # as in the game
    assert reply(answer).startswith("Not the best")
    assert f"You chose **slot {first_empty}**, which cost" in answer.text


@pytest.mark.parametrize("game", ["21", "solitaire", "blackjack"])
async def test_someone_who_never_played_can_drill_and_nothing_is_stored(app, alice, game):
    before = await dump(app)
    shown = await alice.slash("drill", game=game)
    for _ in range(3):
        move = next(each["label"] for each in parts(shown) if not each.get("disabled"))
        answer = await alice.press(shown, move)
        assert reply(answer).startswith(("Right", "Not the best"))
        assert "tomorrow" not in answer.text
        shown = await alice.press(answer, "Next")
    assert await dump(app) == before


async def press_id(env, person, custom_id):
    """Press a button that an earlier release drew."""
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="A", custom_id=custom_id))
    view.stop()
    return await person.press(await env.bot.get_channel(person.channel.id).send(view=view), "A")


def moves(message):
    return [each for each in parts(message) if not each["disabled"] and each["label"] != "Home"]


def asked_in(message):
    return decode(moves(message)[0]["custom_id"])


def label_of(message, *, is_right):
    def cost(part):
        picked = decode(part["custom_id"])
        return FEATURES.drills[picked.topic].topic.cost(picked.position, picked.move)

    return (min if is_right else max)(moves(message), key=cost)["label"]


async def play_a_set(person, shown, answers=(True,) * 5):
    """The five questions, and the last screen."""
    asked = []
    for number, is_right in enumerate(answers, start=1):
        assert f"drill · {number} of 5" in shown.text and "Home" in labels(shown)
        asked.append((asked_in(shown), AGAIN in shown.text))
        shown = await person.press(shown, label_of(shown, is_right=is_right))
        assert ("out of 5" in shown.text) == (number == 5)
        if number < 5:
            assert labels(shown) == ["Next", "Home"]
            shown = await person.press(shown, "Next")
    return asked, shown


async def test_new_positions_fill_a_set_which_ends_on_a_score(env, new_bot, alice, stack):
    stack(LOSE)
    await alice.hold_a_round()  # The drill does not wait for grading to come round.
    answers = True, False, True, True, False
    asked, ended = await play_a_set(alice, await alice.slash("drill"), answers)
    assert [is_own for _, is_own in asked] == [True, False, False, False, False]
    assert "You scored 3 out of 5." in ended.text
    assert labels(ended) == ["Next five", "Home"]
    await env.restart_bot(new_bot())
    _, ended = await play_a_set(alice, await alice.press(ended, "Next five"))
    assert "You scored 5 out of 5." in ended.text


async def test_games_take_turns_whatever_their_units(alice, stack):
    stack(BAD_BOARD)
    await alice.fill(await alice.slash("solitaire"))
    stack(LOSE)
    await alice.hold_a_round()
    await alice.press(await alice.slash("blackjack", wager="1"), "Stand")
    asked, _ = await play_a_set(alice, await alice.slash("drill"))
    topics = [each.topic for each, _ in asked]
    assert topics[0] == "blackjack" and sorted(topics[1:3]) == ["21", "solitaire"]
    assert topics[3:] == ["solitaire"] * 2 and all(is_own for _, is_own in asked)


async def test_with_nothing_due_the_last_game_played_is_drilled(alice, stack):
    assert "21 drill" in (await alice.slash("drill")).text
    stack("KH 9S QD 8C")
    await alice.press(await alice.slash("blackjack", wager="1"), "Stand")
    shown = await alice.slash("drill")
    assert "Blackjack drill" in shown.text and "A new position" in shown.text


async def test_a_missed_position_does_not_return_in_a_set_that_crosses_midnight(
    alice, stack, clock
):
    stack(LOSE)
    await alice.hold_a_round()
    missed = await alice.press(await alice.slash("drill"), "Hold")
    clock.advance(DAY)
    assert "A new position" in (await alice.press(missed, "Next")).text
    assert AGAIN in (await alice.slash("drill")).text


async def test_home_offers_only_what_can_be_drilled_and_never_the_whole_pile(
    app, alice, stack, clock
):
    async def home():
        await grading.grade_all(app)
        return await alice.slash("play")

    stack(BAD_BOARD)
    await alice.fill(await alice.slash("daily"))
    assert "to practise" not in (await home()).text
    stack(LOSE)
    await alice.hold_a_round()
    shown = await home()
    assert "1 mistake to practise" in shown.text
    await alice.press(await alice.press(shown, "Drill"), "Hit")
    assert "Drill" not in labels(await home())
    clock.advance(2 * DAY)
    assert "5 mistakes to practise next" in (await home()).text


async def test_a_released_button_starts_or_joins_a_set(env, app, alice, stack, clock):
    stack(LOSE)
    await alice.hold_a_round()
    asked = await press_id(env, alice, "drill.next:21")
    assert "21 drill · 1 of 5" in asked.text and AGAIN in asked.text
    picked = asked_in(asked)
    answer = await press_id(
        env, alice, f"drill.answer:{alice.id}:21:{picked.day}:{picked.position}:hit"
    )
    assert "Right · 1 of 5" in answer.text and "1 more day" in answer.text
    assert "21 drill · 2 of 5" in (await alice.press(answer, "Next")).text


@pytest.mark.parametrize("game", ["21", "solitaire", "blackjack"])
async def test_a_right_answer_says_why(alice, game):
    shown = await alice.slash("drill", game=game)
    answer = await alice.press(shown, label_of(shown, is_right=True))
    assert reply(answer).startswith("Right")
    assert re.search(r"(Best move: \w+\.\*\*|clearly better\.) \w.{15}", answer.text)


@pytest.mark.parametrize("name", FEATURES.drills)
def test_the_screens_fit(name):
    topic, so_far = FEATURES.drills[name].topic, DrillSet(True, ID, "f" * 16, 4)
    longest = {"21": "j-" + "a" * 18, "solitaire": "a" * 21, "blackjack": "a" * 24}[name]
    assert len(screens.PickMove(name, *so_far, 99_999, longest, "double").custom_id) <= 100
    for seed in range(5):
        drill = drills.Drill(name, topic.new_position(seed), 99_999, due=60)
        assert_fits(screens.question(FEATURES, drill, so_far))
        for move in topic.moves(drill.position)[:4]:
            given = drills.Answer(topic.judge(drill.position, move), 2)
            assert_fits(screens.answer(FEATURES, drill, given, so_far))
