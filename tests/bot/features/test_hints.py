"""A hint is short. Why? gives the rest, and counts as a hint itself."""

import random
import re

import pytest

from bot.features.rounds.screens import hint_table
from bot.features.solitaire.hints import hinted_position
from bot.framework.markup import NARROW_WIDTH
from core.cards import CARDS
from core.solitaire import advise
from tests.bot.people import labels
from tests.support import dump, rows

pytestmark = pytest.mark.usefixtures("low_cards")
GAMES = pytest.mark.parametrize("game", ["21", "blackjack", "solitaire"])


@pytest.fixture
def low_cards(stack):
    stack("10S 9S 3D 7C 2H 2D")


def start(person, game):
    return person.slash(game, **({} if game == "solitaire" else {"wager": "5"}))


def best(message):
    return next(label for label in labels(message) if "★" in label)


@pytest.mark.parametrize("game", ["21", "blackjack"])
async def test_a_hint_is_a_move_a_sentence_and_a_narrow_table(alice, game):
    hint = await alice.press(await start(alice, game), "Hint")
    found = re.search(r"\*\*Best move: [^*]+\*\* [^.\n]+\.\n```\n([^`]+)\n```$", hint.text)
    assert max(map(len, found[1].split("\n"))) <= NARROW_WIDTH


def test_long_names_do_not_widen_the_table():
    table = hint_table(["Gana", "Empata", "Pierde"], ["Plantarse", "0.0%", "0.0%", "100.0%"])
    assert table.split("\n")[1:-1] == ["Gana Empata Pierde", "Plantarse", "0.0%   0.0% 100.0%"]


@GAMES
async def test_why_keeps_the_moves_and_changes_nothing_more(app, alice, game):
    shown = await alice.press(await start(alice, game), "Hint")
    short, move, before = shown.text, best(shown), await dump(app)
    why = await alice.press(shown, "Why?")
    assert (why.id, best(why)) == (shown.id, move) and len(why.text) > len(short)
    assert (await alice.press(why, "Hint")).text == short
    assert await dump(app) == before


@GAMES
async def test_a_stale_why_says_nothing_of_the_next_move(app, alice, game):
    old = await alice.press(await start(alice, game), "Hint")
    await alice.press(await alice.slash(game), "1" if game == "solitaire" else "Hit")
    answer = await alice.press(old, "Why?")
    assert "out of date" in answer.text and "Best move" not in answer.text
    assert "★" not in "".join(labels(answer))
    assert await rows(app, "SELECT hints FROM seats") == [("0",)]


@GAMES
async def test_why_is_only_for_the_player(alice, bob, game):
    hint = await alice.press(await start(alice, game), "Hint")
    short, refused = hint.text, await bob.press(hint, "Why?")
    assert refused.ephemeral and "someone else" in refused.text
    assert hint.text == short


def test_a_solitaire_hint_has_one_sentence_and_numbers_no_discard():
    chance, texts = random.Random(1), []
    for _ in range(60):
        card, *placed = chance.sample(list(CARDS), chance.randint(1, 11))
        board = dict(zip(chance.sample(range(1, 21), len(placed)), placed, strict=True))
        texts.append(hinted_position(board, card, advise(board, card)))
    shape = r"\*\*Best move: [^*]+\*\* [^.\n]+\.(\n-# `.+ points`){2}$"
    assert all(re.search(shape, text) for text in texts)
    assert any("discard it" in text for text in texts)
    assert not re.search(r"(?i)(slot|discard) (17|18|19|20)\b(?!\.\d)", "\n".join(texts))
