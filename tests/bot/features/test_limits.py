"""The largest screens fit Discord's limits and a phone."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.feature_list import FEATURES
from bot.features import fairness, history, rankings, reviews, wagers
from bot.features.help import contents
from bot.features.solo21 import screens as solo21
from bot.features.tables import private_screens
from bot.features.tables import screens as tables
from bot.framework.screen import Button
from core.cards import Deck
from core.coaching.reviews import Review
from core.economy.ledger import Line
from core.history.fairness import Fairness
from core.history.records import Page
from core.money import parse_wager
from core.play.modes import Proof, Record
from core.play.rounds import Round
from core.players.bank import Funds
from core.rankings.leaderboards import LeaderboardPage
from core.rankings.standings import Standing
from core.storage.rows import Entry, Seat, State
from core.twentyone import Game21, Move
from core.twentyone.review import review
from tests.largest import ID, NAME, WAGER, table
from tests.support import ALICE

FUNDS = Funds(ID, 0, 10**17, 0, WAGER, 0, {"21": ID})


def assert_fits(screen):
    assert len(screen.text.encode("utf-16-le")) // 2 <= 3_800
    assert len((screen.title or "").encode("utf-16-le")) // 2 <= 190  # The rest, less its marks.
    for block in screen.text.split("```")[1::2]:
        assert block[0] == block[-1] == "\n"
        assert all(len(line) <= 28 and line.isascii() for line in block.split("\n"))
    rows = [row for row in screen.rows if row]
    assert len(rows) <= 5
    assert all(len(row) <= 5 for row in rows)
    buttons = [part for row in rows for part in row if isinstance(part, Button)]
    ids = [button.action.custom_id for button in buttons if button.action]
    assert len(set(ids)) == len(ids)
    assert all(len(button.label) <= 80 for button in buttons)


def test_the_longest_round_and_its_review():
    cards = "AC KH AD QH AH AS 2C 2D 2H 2S 3C 3D 3H KS"
    game, moves = Game21.deal(Deck.stacked(Deck.parse(cards)), WAGER), [Move.HIT] * 10
    for move in moves:
        game = game.play(move)
    view, seat = (
        game.view(),
        Seat(ID, 0, ID, None, 0, WAGER, WAGER, 0, outcome="lose", number=10**6, hinted_at=0),
    )
    record = Record("21", State.FINISHED, 0, 0, seat, 0, Proof("", "", "", None), [], view)
    assert_fits(solo21.GAME.show(ALICE, Round(ID, 10, view, FUNDS)))
    assert_fits(reviews.overview(FEATURES, NAME, ID, Review(record, review(view, moves))))
    assert_fits(history.games(FEATURES, ID, Page([record] * 6, 5, 10**6)))


def test_a_full_table():
    game = Game21.deal(Deck.stacked([]), *[WAGER] * 7)
    for seat in range(7):
        while not game.players[seat].is_done:
            game = game.hit(seat)
    ended = table(game)
    assert_fits(private_screens.shuffle(ended))
    assert_fits(tables.table(ended))
    assert_fits(tables.table(replace(ended, state=State.LOBBY, view=None, previous=ended)))


@pytest.mark.parametrize("name", FEATURES.leaderboards)
def test_a_full_leaderboard(name):
    rows = [Standing(10**7, ID, NAME, 10**17)] * 10
    shown = LeaderboardPage(name, False, 0, False, 10**5, True, rows, rows[0], False, rows[:3])
    assert_fits(
        rankings.leaderboard(FEATURES, shown, ID, True, "Par: the coach scores **44** today.", None)
    )


def test_a_rich_ledger_full_of_reasons():
    entries = [
        Entry(ID, 0, n, "adjust", "*" * 200, -WAGER, 10**13, 0, n * 86_400, None) for n in range(10)
    ]
    assert_fits(
        history.ledger(FEATURES, ID, Page([Line(each, None, NAME) for each in entries], 5, 10**6))
    )


@pytest.mark.parametrize("seats", range(1, 8))
def test_the_longest_phrases(seats):
    proof = Proof("f" * 64, "|".join(["`" * 64] * seats), "f" * 64, None)
    record = Record("table", State.FINISHED, 0, 0, Seat(ID, 0, ID), 0, proof, [], None)
    assert_fits(fairness.overview(FEATURES, ID, Fairness("f" * 64, "`" * 64, [record] * 5, record)))


def test_help():
    assert_fits(contents(FEATURES))


@given(st.integers(0, 10**18) | st.integers(0, 300), st.integers(1, WAGER))
def test_every_wager_button_is_one_that_can_be_played(bankroll, limit):
    funds = replace(FUNDS, bankroll=bankroll, table_limit=limit)
    assert_fits(solo21.GAME.picker(ALICE, funds))
    suggested = [parse_wager(value, bankroll, limit) for _, value in wagers.suggestions(funds, "")]
    assert max(suggested, default=0) == min(bankroll, limit)
