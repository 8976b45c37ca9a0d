import re

from core.cards import Card
from core.solitaire import best_slot
from tests.bot.people import labels, parts
from tests.support import dump

BEST = "AS 2C 3C 5C KS QS 4C 4D 2D AH 7C 8C 6C 8D 6D 7D"
CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")


async def test_the_buttons_are_the_board(alice, stack):
    stack("KH 2D 9H")
    shown = await alice.fill(await alice.slash("solitaire"), [2, 18])
    rows = [" ".join(part["label"] for part in row["components"]) for row in shown.components[1:]]
    assert rows == ["1 KH 3 4 5", "6 7 8 9 10", "17 11 12 13 2D", "19 14 15 16 20", "Hint Give up"]
    assert [part["label"] for part in parts(shown) if part["disabled"]] == ["KH", "2D"]
    styles = {part["label"]: part["style"] for part in parts(shown)}
    assert styles["17"] == styles["19"] == styles["20"] != styles["1"]
    for line in ("1   KH  3   4   5", "Card to place: 9H", "Discards 17 2D 19 20"):
        assert line in shown.text


async def test_a_whole_game_across_a_restart(env, new_bot, alice, stack):
    stack(BEST)
    shown = await alice.fill(await alice.slash("solitaire"), range(1, 9))
    await env.restart_bot(new_bot())
    shown = await alice.fill(shown, range(9, 17))
    assert "Game over! You scored 67 points." in shown.text
    assert sum(map(int, re.findall(r"(\d+) pts?\n", shown.text))) == 67
    assert labels(shown) == ["Play again", "Review"]
    assert "67 pts" in (await alice.slash("leaderboard", board="solitaire")).text
    assert "Card to place" in (await alice.press(shown, "Play again")).text


async def test_an_old_board_makes_no_move(app, alice):
    old = await alice.slash("solitaire")
    current = await alice.press(await alice.slash("solitaire"), "1")
    before = await dump(app)
    assert labels(await alice.press(old, "2")) == labels(current)
    assert await dump(app) == before


async def test_giving_up_asks_first_and_records_no_score(alice):
    shown = await alice.press(await alice.slash("solitaire"), "1")
    board = shown.text
    shown = await alice.press(await alice.press(shown, "Give up"), "Keep playing")
    assert shown.text == board
    shown = await alice.press(await alice.press(shown, "Give up"), "Yes, give up")
    assert "No score" in shown.text
    assert "**Solitaire** · 0 games" in (await alice.slash("profile")).text
    assert "On course for" in (await alice.press(shown, "Review")).text


async def test_a_hint_keeps_the_score_off_the_board(alice, stack):
    stack(BEST)
    shown = await alice.slash("solitaire")
    hint = await alice.press(shown, "Hint")
    assert hint.ephemeral
    assert f"slot {best_slot({}, Card.parse('AS'))}." in hint.text
    assert "(estimates)" in hint.text
    shown = await alice.fill(shown, range(1, 16))
    assert "(exact)" in (await alice.press(shown, "Hint")).text
    await alice.press(shown, "16")
    assert "Nobody is here" in (await alice.slash("leaderboard", board="solitaire")).text


async def test_the_review_of_the_longest_game_adds_up_with_the_costliest_first(alice, stack):
    stack(BEST)
    shown = await alice.fill(await alice.slash("solitaire"), range(20, 0, -1))
    review = (await alice.press(shown, "Review")).text
    expected, luck, mistakes, score = (
        round(10 * float(re.search(rf"{label} +(\S+)", review)[1]))
        for label in ("Expected", "Luck", "Mistakes", "Score")
    )
    assert expected + luck + mistakes == score
    moves = review.split("Cost\n")[1].split("\n```")[0].split("\n")
    costs = [round(10 * float(move.split()[-1].replace("-", "0"))) for move in moves]
    assert (len(costs), sum(costs)) == (20, -mistakes)
    assert costs == sorted(costs, reverse=True)
    assert "The coach scores" in review


async def test_the_daily_deal_is_private_and_sharing_gives_no_card_away(alice, bob, stack):
    stack(BEST)
    shown = await alice.slash("daily")
    assert shown.ephemeral
    assert "Hint" not in labels(shown)
    shown = await alice.fill(shown)
    assert (await alice.press(shown, "Review")).ephemeral

    shared = await alice.press(shown, "Share")
    assert not shared.ephemeral
    assert "**Alice** scored **67 points**\n🟩🟩🟩🟩 rows\n🟪🟩🟩🟨🟪 columns" in shared.text
    assert "Streak: 1 day" in shared.text
    board = await bob.slash("leaderboard", board="daily")
    assert "67 pts` Alice" in board.text
    assert "Par: the coach scores" in board.text
    assert not CARD.search(shared.text + board.text + (await alice.slash("profile")).text)
    assert (await bob.press(shared, "Play today's deal")).ephemeral
    assert "One attempt a day" in (await alice.slash("daily")).text


async def test_yesterdays_daily_deal_can_be_found_again_after_midnight(alice, clock):
    await alice.fill(await alice.slash("daily"), range(1, 16))
    clock.advance(12 * 3600 + 60)
    today = await alice.slash("daily")
    assert "2 Jun 2030" in today.text
    ended = await alice.press(await alice.press(today, "Finish yesterday's"), "16")
    assert "1 Jun 2030" in ended.text
    assert "Game over!" in ended.text
    assert "by Alice" in (await alice.slash("leaderboard", board="daily")).text
