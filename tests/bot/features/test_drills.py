import json

import pytest

from bot.feature_list import FEATURES
from bot.features import drills as actions
from bot.features import drills as screens
from bot.framework.screen import Tone
from core.coaching import drills, grading
from core.days import DAY
from core.privacy import exports
from core.runtime.app import Caller
from tests.bot.features.test_limits import assert_fits
from tests.bot.people import colour, labels, parts
from tests.largest import ID
from tests.support import LOSE, dump

AGAIN = "You got this one wrong before."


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
        assert (AGAIN in asked.text, labels(asked)) == (True, ["Hit", "Hold"])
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
    stack("KH QH JH KS QS JS KD QD JD KC QC JC AH AS AD AC")
    await alice.fill(await alice.slash("solitaire"))
    await grading.grade_all(app)
    asked = await alice.slash("drill", game="solitaire")
    assert "Card to place:" in asked.text
    assert (AGAIN in asked.text, len(labels(asked))) == (True, 20)
    first_empty = min((each for each in labels(asked) if each.isdigit()), key=int)
    answer = await alice.press(asked, first_empty)  # as in the game
    assert reply(answer).startswith("Not the best")
    assert f"Slot {first_empty} costs" in answer.text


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


@pytest.mark.parametrize("name", FEATURES.drills)
def test_the_screens_fit(name):
    topic = FEATURES.drills[name].topic
    for seed in range(5):
        drill = drills.Drill(name, topic.new_position(seed), 99_999, due=60)
        assert_fits(screens.question(FEATURES, ID, drill))
        for move in topic.moves(drill.position)[:4]:
            action = actions.AnswerDrill(ID, name, drill.day, drill.position, move)
            assert len(action.custom_id) <= 100
            assert_fits(
                screens.answer(FEATURES, drill, drills.Answer(topic.judge(drill.position, move), 2))
            )
