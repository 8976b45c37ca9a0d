import random
from collections import Counter

from core.cards import CARDS
from core.shuffle import fingerprint, shuffle

SECRET = bytes(range(32))


def test_the_known_deck():
    assert str(shuffle(SECRET, "lucky")).startswith("5D 9D QD QS 5H 7H 4C 2H ")
    assert set(shuffle(SECRET, "lucky")) == set(CARDS)
    assert shuffle(SECRET, "lucky") != shuffle(SECRET, "Lucky")


def test_the_fingerprint_is_the_sha256_of_the_bytes():
    assert fingerprint(SECRET) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_each_card_is_equally_likely_in_each_position():
    seeded, expected = random.Random(21), 100
    decks = (shuffle(seeded.randbytes(32)) for _ in range(52 * expected))
    counts = Counter(cell for deck in decks for cell in enumerate(deck))
    assert len(counts) == 52 * 52
    # For permutations, 51/52 of Pearson's statistic is chi-squared with 51² degrees of freedom.
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values()) * 51 / 52
    freedom = 51 * 51
    assert abs(chi_squared - freedom) < 3.3 * (2 * freedom) ** 0.5  # two-sided, p = 0.001
    assert all(abs(count - expected) < 5 * expected**0.5 for count in counts.values())
