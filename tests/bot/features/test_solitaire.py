from bot.framework.screen import Tone
from core.cards import Card
from core.solitaire import best_slot
from tests.bot.people import colour, labels, parts
from tests.support import dump

BEST = "AS 2C 3C 5C KS QS 4C 4D 2D AH 7C 8C 6C 8D 6D 7D"


async def test_the_buttons_are_the_board(alice, stack):
    stack("KH 2D 9H")
    shown = await alice.fill(await alice.slash("solitaire"), [2, 18])
    rows = [" ".join(part["label"] for part in row["components"]) for row in shown.components[1:]]
    assert rows[:4] == ["1 KH 3 4 5", "6 7 8 9 10", "17 11 12 13 2D", "19 14 15 16 20"]
    assert rows[4] == "Hint Rules Give up"
    assert [part["label"] for part in parts(shown) if part["disabled"]] == ["KH", "2D"]
    styles = {part["label"]: part["style"] for part in parts(shown)}
    assert styles["17"] == styles["19"] == styles["20"] != styles["1"]
    for line in ("1   KH  3   4   5", "Card to place: 9H", "3 discards left", "Alice · Solitaire"):
        assert line in shown.text


async def test_a_whole_game_across_a_restart(env, new_bot, alice, stack):
    stack(BEST)
    shown = await alice.fill(await alice.slash("solitaire"), range(1, 9))
    await env.restart_bot(new_bot())
    shown = await alice.fill(shown, range(9, 17))
    assert "Game over! You scored 67 points." in shown.text
    assert "Rows score 7 + 7 + 7 + 7\nColumns score 10 + 7 + 7 + 5 + 10" in shown.text
    assert labels(shown) == ["Play again", "Review", "Home"]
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
    assert "Average" not in (await alice.slash("profile")).text
    assert "On course for" in (await alice.press(shown, "Review")).text


async def test_totals_stand_beside_their_rows_and_under_their_columns(alice, stack):
    stack("AD JD 6S 7S 3D 8C QH KS 5D 3H")
    shown = await alice.fill(await alice.slash("solitaire"), [2, *range(6, 14)])
    assert shown.text.split("```")[1].strip().split("\n") == [
        "1   AD  3   4   5  |11*",
        "JD  6S  7S  3D  8C | X",
        "    QH  KS  5D     | X",
        "    14  15  16     | 0",
        "-------------------+",
        "10  17  17  8   8",
    ]
    assert "the ace can still count 1 · X is bust" in shown.text
    assert colour(shown) == Tone.OPEN.value


async def test_a_hint_lasts_one_move_and_keeps_the_game_off_the_leaderboard(alice, stack):
    stack(BEST)
    dealt, best = await alice.slash("solitaire"), best_slot({}, Card.parse("AS"))
    assert "A hint keeps this game off the leaderboard." in dealt.text
    hint = await alice.press(dealt, "Hint")
    assert hint.id == dealt.id
    assert f"Best move: slot {best}." in hint.text
    assert not any(part["disabled"] for part in parts(hint))
    assert "estimates" in (await alice.press(hint, "Why?")).text
    shown = await alice.press(hint, f"{best} ★")
    assert "Best move" not in shown.text
    assert "★" not in "".join(labels(shown))
    shown = await alice.fill(shown, [slot for slot in range(1, 16) if slot != best])
    shown = await alice.press(await alice.press(shown, "Hint"), "Why?")
    assert "exact" in shown.text
    await alice.press(shown, next(label for label in labels(shown) if label.startswith("16")))
    assert "this game stays off the leaderboard" in shown.text
    assert "Nobody is here" in (await alice.slash("leaderboard", board="solitaire")).text


async def test_anyone_can_read_the_rules_without_disturbing_the_game(alice, bob):
    shown = await alice.press(await alice.slash("solitaire"), "1")
    rules = await bob.press(shown, "Rules")
    assert rules.ephemeral and "Home" in labels(rules)
    assert "21 in two cards" in rules.text
    assert "Card to place" in shown.text


async def test_the_end_compares_the_score_with_30_and_with_the_players_best(alice, stack):
    stack(BEST)
    good = await alice.fill(await alice.slash("solitaire"))
    assert "beats the goal of 30 by 37. It is your best yet!" in good.text
    assert colour(good) == Tone.WON.value
    stack("KS KH KD KC QS QH QD QC JS JH JD JC 10S 10H 10D 10C")
    poor = await alice.fill(await alice.slash("solitaire"))
    assert "misses the goal of 30 by 20. Your best is 67." in poor.text
    assert colour(poor) == Tone.LOST.value


async def test_an_older_game_never_shows_a_later_ones_result(alice, stack):
    stack(BEST)
    stale = await alice.slash("solitaire")
    first = await alice.fill(await alice.slash("solitaire"))
    await alice.press(await alice.press(await alice.slash("solitaire"), "Give up"), "Yes, give up")
    assert "You scored 67 points" in (await alice.press(stale, "3")).text
    assert "Card to place: AS" in (await alice.press(first, "Play again")).text
