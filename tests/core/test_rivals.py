"""The rivals' own play. tests/benchmarks/rival_strength.py measures their strength."""

import random
from statistics import mean

import pytest

from core.cards import Card, Deck
from core.solitaire import BlackjackSolitaire, Rival, coach_score, review
from core.solitaire.scoring import banked
from tests.benchmarks.coach_strength import seeded_decks

DECKS = seeded_decks("tests", 12)


@pytest.mark.parametrize("rival", Rival)
def test_a_move_is_the_same_whatever_cards_follow(rival):
    rng, moves = random.Random(21), rival.play(DECKS[0]).moves
    for seen in (1, 6, 11, 15):
        later = rng.sample(DECKS[0][seen:], 52 - seen)
        other = rival.play(Deck((*DECKS[0][:seen], *later))).moves
        assert other[:seen] == moves[:seen]


@pytest.mark.slow
@pytest.mark.parametrize("rival", Rival)
def test_mistakes_cost_about_what_the_average_says(rival):
    """Luck is left out, so that a dozen games are enough."""
    found = [review(rival.play(deck)) for deck in DECKS]
    assert mean(each.expected - each.mistakes for each in found) == pytest.approx(
        rival.average, abs=3.5
    )


def test_the_top_rival_is_the_coach():
    assert Rival.COACH.play(DECKS[0]).score == coach_score(DECKS[0])


def test_one_move_at_a_time_is_the_same_game():
    game = BlackjackSolitaire(DECKS[1])
    while game.card:
        game = game.place(Rival("casual").slot(game.board, game.card))
    assert game == Rival.CASUAL.play(DECKS[1])


@pytest.mark.parametrize("rival", Rival)
def test_an_impossible_board_is_refused(rival):
    with pytest.raises(ValueError, match="appears twice"):
        rival.slot({1: Card.parse("KH")}, Card.parse("KH"))


def test_only_full_lines_are_banked():
    board = dict(zip((1, 6, 11, 12, 5), Deck.parse("AS KH 10C JC 9D"), strict=True))
    assert banked(board) == 10
    assert banked(board | {13: Card.parse("AD")}) == 17
