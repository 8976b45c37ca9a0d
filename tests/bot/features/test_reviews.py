import re

import pytest

from bot.features.solitaire.board import grid
from bot.features.solitaire.reasons import reason_text
from bot.framework.responder import Responder
from bot.framework.screen import Tone
from core.cards import Deck
from core.coaching import reviews
from core.coaching.reviews import GameNotOver, NoSuchMove
from core.modes import solitaire
from core.solitaire import BlackjackSolitaire, best_slot
from core.solitaire.reasons import Fault, Line, Merit, Reason, Remark
from tests.bot.features.test_solitaire import BEST
from tests.bot.people import colour, labels, parts
from tests.support import ALICE, WIN, fill_board, real_mistakes

DECK = Deck.stacked(Deck.parse(BEST))


def enabled(message):
    return [part["label"] for part in parts(message) if not part["disabled"]]


def pictures(message):
    return [item for part in message.components[0]["components"] for item in part.get("items", ())]


@pytest.mark.slow
async def test_the_longest_game_adds_up_and_steps_through_each_real_mistake(
    app, alice, stack, monkeypatch
):
    stack(BEST)
    slots = range(20, 0, -1)
    mistakes = real_mistakes(BlackjackSolitaire.replay(DECK, slots))
    ended = await alice.fill(await alice.slash("solitaire"), slots)
    monkeypatch.setattr(app.worker, "quick", None)  # That lane is for hints and drills.
    shown = await alice.press(ended, "Review")
    opening = shown.text
    assert shown.ephemeral
    assert enabled(shown) == ["Next", "Check the shuffle"]
    expected, luck, lost, score = (
        round(10 * float(re.search(rf"{label} +(\S+)", opening)[1]))
        for label in ("Expected", "Luck", "Mistakes", "Score")
    )
    assert expected + luck + lost == score
    worst = max(mistakes, key=lambda made: made.cost)
    assert f"{worst.position.card} in slot {worst.slot}** instead of slot {worst.best}," in opening
    (picture,) = pictures(shown)
    assert picture["description"].count("→") == 20

    with monkeypatch.context() as patch:
        patch.setattr(reviews, "review", None)  # A step does not redo the review.
        for at, made in enumerate(mistakes, start=1):
            shown = await alice.press(shown, "Next")
            for part in (
                f"Mistake {at} of {len(mistakes)}** · move {made.number}",
                grid(made.position.board),
                f"Card to place: {made.position.card}",
                f"slot {made.slot}**, which cost {made.cost:.1f} points on average",
                f"Best move: slot {made.best}.",
                reason_text(made.reason) or "Expected final scores",
            ):
                assert part in shown.text
            assert not pictures(shown)
    assert enabled(shown) == ["Previous"]
    for _ in mistakes:
        shown = await alice.press(shown, "Previous")
    assert (shown.text, len(pictures(shown))) == (opening, 1)


async def test_the_chart_is_told_in_words_where_no_file_may_be_attached(alice, monkeypatch):
    monkeypatch.setattr(Responder, "may_attach", False)
    shown = await alice.press(await alice.fill(await alice.slash("solitaire")), "Review")
    assert not pictures(shown)
    assert re.search(r"Expected score, move by move: \d+( → \d+){16}", shown.text)


@pytest.mark.parametrize(("moves", "words"), [(0, "placed no card"), (1, "No move cost as much")])
async def test_a_board_with_no_mistake_has_no_steps(alice, stack, moves, words):
    stack(BEST)
    shown = await alice.fill(await alice.slash("solitaire"), [best_slot({}, DECK[0])][:moves])
    shown = await alice.press(await alice.press(shown, "Give up"), "Yes, give up")
    shown = await alice.press(shown, "Review")
    assert words in shown.text
    assert labels(shown) == ["Check the shuffle"]


async def test_a_mistake_in_21_is_shown_as_it_stood_even_after_a_restart(
    env, new_bot, alice, stack
):
    stack("10S 9S 2D 6C 2H")
    dealt = await alice.slash("21", wager="10")
    shown = await alice.press(await alice.press(await alice.press(dealt, "Hit"), "Hold"), "Review")
    assert "Alice · Review · Game of 21**\n**Result: lost $10.00" in shown.text
    assert colour(shown) == Tone.LOST.value
    await env.restart_bot(new_bot())
    shown = await alice.press(shown, "Next")
    for part in (
        "Mistake 1 of 1** · move 2",
        "Dealer  ?? 6C\nYou     10S 2D 2H (14)",
        "You chose **Hold**",
        "on average",
        "Best move: Hit.** Whatever the hole card is, holding loses.",
    ):
        assert part in shown.text


async def test_a_round_played_well_says_so(alice, stack):
    stack(WIN)
    shown = await alice.press(await alice.hold_a_round(), "Review")
    assert "Every move was the best one." in shown.text
    assert labels(shown) == ["Check the shuffle"]


async def test_blackjack_steps_through_both_hands_of_a_split(alice, stack):
    stack("8S 10D 8H 6C 3D 2C KH")
    shown = await alice.slash("blackjack", wager="5")
    for label in ("Split", "Stand", "Stand", "Review"):
        shown = await alice.press(shown, label)
    assert "**Stand on 11** instead of Double" in shown.text
    for number in (1, 2):
        shown = await alice.press(shown, "Next")
        assert f"Mistake {number} of 2** · move {number + 1}" in shown.text
        assert "Dealer  ?? 6C\nHand 1  8S 3D (11)\nHand 2  8H 2C (10)" in shown.text
        assert f"hand {number}." in shown.text
        assert "Best move: Double.** One more card wins" in shown.text


async def test_only_a_move_of_an_ended_game_is_judged(app):
    shown = await fill_board(app, ALICE, await solitaire.deal(app, ALICE), [1])
    with pytest.raises(GameNotOver):
        await reviews.judge(app, ALICE, shown.game_id, 1)
    await solitaire.give_up(app, ALICE, shown.game_id, 1)
    for number in (0, 2):
        with pytest.raises(NoSuchMove):
            await reviews.judge(app, ALICE, shown.game_id, number)


@pytest.mark.parametrize("is_row", [True, False])
@pytest.mark.parametrize("kind", [*Merit, *Fault])
def test_every_kind_of_reason_names_its_slot_and_line(kind, is_row):
    line = None if kind is Fault.SPENDS_DISCARD else Line(is_row, 3)
    text = reason_text(Reason(None, Remark(kind, 12, line, 20)))
    name = "row" if is_row and kind is not Fault.SPENDS_SHORT_COLUMN else "column"
    assert "lot 12" in text
    assert (f"{name} 3" if line else "discard") in text


@pytest.mark.parametrize(("tally", "words"), [(21, "sure to bust"), (22, "busts row 1")])
def test_a_line_is_not_called_bust_before_it_is(tally, words):
    assert words in reason_text(Reason(None, Remark(Fault.BUSTS, 2, Line(True, 1), tally)))
