"""How well and how fast the Solitaire coach plays: `python -m tests.benchmarks.coach_strength`."""

import argparse
import hashlib
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Mapping

from core.cards import Card, Deck
from core.shuffle import shuffle
from core.solitaire import BlackjackSolitaire, best_slot, review, score
from core.solitaire.scoring import DISCARD_SLOTS, SCORED_SLOTS, SLOTS, hand_points

Board = Mapping[int, Card]
Player = Callable[[Board, Card], int]

REVIEWS = 25
PLACES = {
    "corners": (1, 5, 6, 10),
    "top middle": (2, 3, 4, 7, 8, 9),
    "bottom rows": tuple(range(11, 17)),
    "discards": tuple(DISCARD_SLOTS),
}


def seeded_decks(seed: str, count: int) -> list[Deck]:
    return [shuffle(hashlib.sha256(f"{seed}:{i}".encode()).digest()) for i in range(count)]


def play(deck: Deck, player: Player) -> BlackjackSolitaire:
    game = BlackjackSolitaire(deck)
    while game.card is not None:
        game = game.place(player(game.board, game.card))
    return game


def random_player(seed: str) -> Player:
    rng = random.Random(seed)
    return lambda board, _: rng.choice([slot for slot in SLOTS if slot not in board])


def greedy(board: Board, card: Card) -> int:
    """The slot that leaves the most points on the board right now; the lowest one in a tie."""
    empty = [slot for slot in SLOTS if slot not in board]
    return max(empty, key=lambda slot: score({**board, slot: card}))


def print_strength(name: str, games: list[BlackjackSolitaire]) -> None:
    scores = [score(game.board) for game in games]
    spread = statistics.stdev(scores)
    print(
        f"{name:<7} {statistics.mean(scores):5.2f} ± {spread / len(scores) ** 0.5:.2f}"
        f"  (standard deviation {spread:.1f}, 30 or more in"
        f" {statistics.mean(points >= 30 for points in scores):.1%})"
    )


def print_habits(games: list[BlackjackSolitaire]) -> None:
    print(f"\n{'Card':<5}" + "".join(f"{place:>13}" for place in PLACES))
    for value in range(1, 11):
        slots = Counter(s for game in games for s, c in game.board.items() if c.points == value)
        shares = (sum(slots[s] for s in place) / (slots.total() or 1) for place in PLACES.values())
        print(f"{value:<5}" + "".join(f"{share:>13.0%}" for share in shares))
    hands = zip(*(hand_points(game.board) for game in games), strict=True)
    for name, points in zip(
        [f"Row {n}" for n in "1234"] + [f"Column {n}" for n in "12345"], hands, strict=True
    ):
        print(
            f"{name:<9} {statistics.mean(points):.2f} points,"
            f" 21 in {statistics.mean(p >= 7 for p in points):.0%},"
            f" bust in {points.count(0) / len(points):.0%}"
        )
    used = statistics.mean(len(game.moves) - len(SCORED_SLOTS) for game in games)
    early = statistics.mean(sum(s in DISCARD_SLOTS for s in game.moves[:8]) for game in games)
    print(f"Discards a game: {used:.2f}, of which {early:.2f} in the first eight cards")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=200, help="how many decks to play")
    parser.add_argument("--seed", default="benchmark", help="names the series of decks")
    parser.add_argument("--habits", action="store_true", help="also show how the coach plays")
    options = parser.parse_args()
    if options.decks < 2:
        parser.error("--decks must be 2 or more")
    decks = seeded_decks(options.seed, options.decks)
    hints: list[float] = []

    def coach(board: Board, card: Card) -> int:
        start = time.perf_counter()
        slot = best_slot(board, card)
        hints.append(time.perf_counter() - start)
        return slot

    start = time.perf_counter()
    best_slot({}, decks[0][0])
    first = time.perf_counter() - start

    print(f"Solitaire: mean score ± standard error over {len(decks):,} decks")
    chance = random_player(options.seed)
    random_games = [play(deck, chance) for deck in decks]
    print_strength("Random", random_games)
    print_strength("Greedy", [play(deck, greedy) for deck in decks])
    coach_games = [play(deck, coach) for deck in decks]
    print_strength("Coach", coach_games)

    reviews = []
    for game in random_games[:REVIEWS] + coach_games[:REVIEWS]:
        start = time.perf_counter()
        expected = review(game).expected
        reviews.append(time.perf_counter() - start)
    print(f"The coach expects {expected:.2f} before the first card")
    print(
        f"Hint: mean {statistics.mean(hints) * 1000:.1f} ms,"
        f" worst {max(hints) * 1000:.0f} ms of {len(hints):,}"
    )
    print(f"First hint, which loads NumPy and the weights: {first * 1000:.0f} ms")
    print(f"Review: worst {max(reviews):.2f} s of {len(reviews)}")
    if options.habits:
        print_habits(coach_games)


if __name__ == "__main__":
    main()
