import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cards import CARDS, Card, Deck, Hand, Rank, Suit


def test_a_card_is_written_rank_then_suit():
    assert Card.parse("10c") == Card(Rank.TEN, Suit.CLUBS)
    assert len({str(card) for card in CARDS}) == 52
    assert all(Card.parse(str(card)) == card for card in CARDS)


@pytest.mark.parametrize("text", ["", "K", "1H", "11S", "KX", "??", "KH 3D"])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(ValueError, match="not a card"):
        Card.parse(text)


@pytest.mark.parametrize(
    ("cards", "tally"),
    [("AS AH 10C", 12), ("AS AH AD 6C", 19), ("6C 4D AS AH", 12), ("AS KH", 21), ("JS QS 2S", 22)],
)
def test_known_tallies(cards, tally):
    assert Hand.parse(cards).tally == tally


@given(st.lists(st.sampled_from(CARDS), unique=True, max_size=11))
def test_the_tally_is_the_best_way_to_count_the_aces(cards):
    aces = sum(card.rank is Rank.ACE for card in cards)
    totals = [sum(card.points for card in cards) + 10 * high for high in range(aces + 1)]
    assert Hand(cards).tally == max((total for total in totals if total <= 21), default=totals[0])


def test_a_stacked_deck_is_whole_and_holds_no_card_twice():
    deck = Deck.stacked(Deck.parse("KH 3D"))
    assert str(deck).startswith("KH 3D ")
    assert sorted(map(str, deck)) == sorted(map(str, CARDS))
    with pytest.raises(ValueError, match="once"):
        Deck.stacked(Deck.parse("KH KH"))
