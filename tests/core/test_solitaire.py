import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cards import CARDS, Card, Deck
from core.errors import Refusal
from core.solitaire import BlackjackSolitaire, text
from core.solitaire.scoring import points

BOARD = {2: Card.parse("KH"), 6: Card.parse("2D"), 10: Card.parse("AS"), 15: Card.parse("7C")}


@pytest.mark.parametrize(
    ("cards", "score"),
    [
        ("AS 2C 3C 5C KS QS 4C 4D 2D AH 7C 8C 6C 8D 6D 7D", 67),
        ("AS AH 2C 3C 4C 9D AD 5C 6C AC 7C 2D 8C 3D 9H 5D", 21),
        ("KS QS JS 10S KH QH JH 10H KD QD JD 10D KC QC JC 10C", 10),
    ],
)
def test_known_boards(cards, score):
    assert BlackjackSolitaire.replay(Deck.stacked(Deck.parse(cards)), range(1, 17)).score == score


def test_the_score_table():
    assert [points(tally, 3) for tally in range(15, 23)] == [1, 1, 2, 3, 4, 5, 7, 0]
    assert points(21, 2) == 10


@pytest.mark.parametrize(("slot", "why"), [(1, "already holds"), (0, "no slot"), (21, "no slot")])
def test_a_card_must_go_on_an_empty_slot(slot, why):
    with pytest.raises(Refusal, match=why):
        BlackjackSolitaire(Deck(CARDS)).place(1).place(slot)


@given(st.permutations(CARDS), st.permutations(range(1, 21)))
def test_a_game_ends_exactly_when_1_to_16_are_full(cards, slots):
    game = BlackjackSolitaire(Deck(cards))
    last = max(slots.index(slot) for slot in range(1, 17))
    for card, slot in zip(cards, slots[: last + 1], strict=False):
        assert (game.card, game.score, game.is_over) == (card, None, False)
        game = game.place(slot)
        assert game.board[slot] == card
    assert game.card is None
    assert 0 <= game.score <= 67
    with pytest.raises(Refusal, match="over"):
        game.place(20)


def test_the_grid_in_a_terminal():
    assert text.tabbed_grid(BOARD).split("\n") == [
        "1\tKH\t3\t4\t5",
        "2D\t7\t8\t9\tAS",
        "\t11\t12\t13\t",
        "\t14\t7C\t16",
    ]
    assert text.totals_text(BOARD) == "Rows     10 13  -  7\nColumns   2 10  7  - 11"
