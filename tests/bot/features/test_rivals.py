import re

import pytest

from bot.framework.screen import Tone
from core.errors import Unavailable
from core.solitaire import Rival
from core.solitaire.scoring import LINES, ROWS, hands
from tests.bot.features.test_solitaire import BEST
from tests.bot.people import colour, labels
from tests.core.modes.test_rivals import DECK, LOSING, WINNING, busy
from tests.support import rows

NAMES = ["Beginner", "Casual", "Regular", "Sharp", "Expert", "Coach"]


@pytest.fixture(autouse=True)
async def known_cards(alice, stack):
    stack(BEST)
    await alice.hold_a_round()


async def choices(person):
    return await person.press(await person.slash("play"), "Rival")


async def start(person, name="Regular"):
    return await person.press(await choices(person), name)


async def test_after_each_move_the_board_says_what_the_rival_did_with_that_card(alice):
    offered = await choices(alice)
    assert labels(offered) == [*NAMES, "Home"]
    shown = await alice.press(offered, "Regular")
    assert shown.ephemeral and "Alice vs Regular" in shown.text
    assert labels(shown)[20:] == ["Their board", "Rules", "Give up"]

    theirs = Rival.REGULAR.play(DECK)
    for ply, (slot, card) in enumerate(list(theirs.board.items())[:15], start=1):
        shown = await alice.press(shown, str(ply))
        move = f"discarded {card}" if slot > 16 else f"put {card} in slot {slot}"
        assert f"\nRegular {move}." in shown.text
        other = await alice.press(shown, "Their board")
        assert not {str(card) for card in DECK[ply:]} & set(other.text.replace("|", " ").split())
        assert slot > 16 or f"{card}" in other.text.split("```")[1]
        shown = await alice.press(other, "My board")
    assert "So far: you 55, Regular " in shown.text

    ended = await alice.press(shown, "16")
    assert ended.text.count("```") == 4
    assert f"Regular scored {theirs.score} points." in ended.text
    assert f"**You win, 67 to {theirs.score}!** Win the next game too" in ended.text
    assert "Your costliest move was" in ended.text and "Tip:" not in ended.text
    assert labels(ended) == ["Review", "Rivals", "Home", "Play again", "Share"]
    assert f"won 67 to {theirs.score} against Regular" in (await alice.slash("history")).text
    assert "Review · Rival" in (await alice.press(ended, "Review")).text


async def test_the_board_names_a_21_or_a_bust_that_the_rival_has_just_made(alice, stack):
    stack("AS KH QD JC 10S AD 9H KS 8C QH 9D JD 7S 10H 8D")
    shown, board, said = await start(alice, "Beginner"), {}, set()
    for slot, card in list(Rival.BEGINNER.play(stack.deck).board.items())[:15]:
        before, board = hands(board), board | {slot: card}
        shown = await alice.press(shown, str(len(board)))
        for made, kind, number in re.findall(
            r"That (makes|busts) .*?(row|column) (\d)", shown.text
        ):
            at = int(number) - 1 + (len(ROWS) if kind == "column" else 0)
            hand = hands(board)[at]
            assert slot in LINES[at] and not before[at].is_bust
            assert (
                hand.is_bust if made == "busts" else (hand.tally, len(hand)) == (21, len(LINES[at]))
            )
            said.add(made)
    assert said == {"makes", "busts"}


async def test_a_loss_gives_one_tip(alice):
    ended = await alice.fill(await start(alice), LOSING)
    assert "**Regular wins, " in ended.text and colour(ended) == Tone.LOST.value
    assert ended.text.count("Tip:") == 1
    assert "instead of slot 8, which cost 10.0 points" in ended.text
    assert "Keep slots 1, 5, 6 and 10 for aces and tens" in ended.text


async def test_an_old_loss_does_not_take_the_credit_for_a_later_win(alice):
    older = await alice.press(await alice.fill(await start(alice), LOSING[:15]), "Their board")
    await alice.fill(await start(alice), LOSING[15:])
    await alice.fill(await start(alice), WINNING)
    shown = (await alice.press(older, "My board")).text
    assert "**Regular wins, " in shown and "Win the next game" not in shown


async def test_a_saved_result_is_shown_even_if_the_ladder_cannot_be_read(alice, monkeypatch):
    async def down(*args):
        raise Unavailable("down")

    monkeypatch.setattr("core.modes.rivals.ladder_of", down)
    assert "**You win, 67 to " in (await alice.fill(await start(alice), WINNING)).text


async def test_a_draw(alice):
    theirs = Rival.COACH.play(DECK)
    ended = await alice.fill(await start(alice, "Coach"), theirs.moves)
    assert f"**A draw, at {theirs.score} each.**" in ended.text
    assert "No move cost as much as" in ended.text and colour(ended) == Tone.TIED.value


async def test_two_wins_in_a_row_and_home_points_to_the_next(alice):
    won = await alice.fill(await start(alice, "Beginner"), WINNING)
    assert "**Next:** beat Beginner twice in a row (1 so far)" in (await alice.slash("play")).text
    assert "**Beginner** · one more win" in (await choices(alice)).text

    won = await alice.fill(await alice.press(won, "Play again"), WINNING)
    assert "Beginner is beaten.\nMilestone: **beat Beginner twice in a row**" in won.text
    home = await alice.slash("play")
    assert "Rivals beaten 1 of 6" in home.text
    assert "**Next:** beat Casual twice in a row" in home.text
    assert "**Rivals** · 1 of 6 beaten" in (await alice.slash("profile")).text
    assert "Alice vs Casual" in (await alice.press(won, "Play Casual")).text


async def test_an_open_game_waits_on_home_and_survives_a_restart(env, new_bot, alice):
    shown = await alice.fill(await start(alice), [1, 2])
    await env.restart_bot(new_bot())
    resumed = await alice.press(await alice.slash("play"), "Continue against Regular")
    assert resumed.text.startswith(shown.text)


@pytest.mark.parametrize("slots", [[], [2, 3]])
async def test_giving_up_loses(alice, slots):
    asked = await alice.press(await alice.fill(await start(alice), slots), "Give up")
    assert "It counts as a loss." in asked.text
    ended = await alice.press(asked, "Yes, give up")
    assert "You gave up." in ended.text and "**Regular wins!**" in ended.text
    assert "Share" not in labels(ended)
    assert "gave up against Regular" in (await alice.slash("history")).text


async def test_a_result_is_shared_once_and_anyone_can_take_on_its_rival(alice, bob):
    ended = await alice.fill(await start(alice), WINNING)
    post, again = await alice.press(ended, "Share"), await alice.press(ended, "Share")
    assert not post.ephemeral and "**Alice wins!**\nAlice · 67 points\nRegular · " in post.text
    assert again.ephemeral and "already shared" in again.text
    his = await bob.press(post, "Play Regular")
    assert his.ephemeral and "Bob vs Regular" in his.text


async def test_a_busy_coach_holds_up_no_move(app, alice, monkeypatch, caplog):
    offered = await choices(alice)
    with monkeypatch.context() as patch:
        patch.setattr(app.worker, "slow", busy)
        shown = await alice.press(await alice.press(offered, "Regular"), "1")
        assert "Regular is still thinking. You can play on." in shown.text
        full = await alice.fill(shown, range(2, 17))
        assert "Your board is full and saved." in full.text
        assert (await alice.press(full, "Home")).id != full.id
    caplog.clear()  # The rival's timer has failed, if it ran.
    assert "**You win, 67 to " in (await alice.press(full, "Result")).text


async def test_the_result_follows_even_if_its_lesson_cannot(app, alice, monkeypatch, caplog):
    async def busy_for_reviews(work, *args, slow=app.worker.slow):
        return await (slow if work is Rival.play else busy)(work, *args)

    offered = await choices(alice)
    monkeypatch.setattr(app.worker, "slow", busy)
    shown = await alice.fill(await alice.press(offered, "Regular"), range(1, 16))
    monkeypatch.setattr(app.worker, "slow", busy_for_reviews)
    assert "**You win, 67 to " in (await alice.press(shown, "16")).text
    caplog.clear()  # The rival's timer has failed, if it ran.


async def test_duel_offers_the_rivals_when_it_names_a_bot_or_has_no_taker(app, env, alice):
    offered = await alice.slash("duel", opponent=env.create_user("robot", bot=True))
    assert offered.ephemeral and labels(offered) == [*NAMES, "My duels", "Home"]
    assert not await rows(app, "SELECT 1 FROM duels")
    assert "Alice vs Sharp" in (await alice.press(offered, "Sharp")).text
    offered = await alice.press(await alice.slash("duel"), "Rival")
    assert offered.ephemeral and labels(offered)[:6] == NAMES
