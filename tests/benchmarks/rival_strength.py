"""How well each rival plays: `python -m tests.benchmarks.rival_strength`."""

import argparse
from statistics import mean, stdev

from core.solitaire import Rival, review
from core.solitaire.coach.reviewing import REAL_MISTAKE
from tests.benchmarks.coach_strength import seeded_decks

REVIEWS = 100  # games of each rival
BLUNDER = 5  # points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=1000, help="how many decks to play")
    options = parser.parse_args()
    if options.decks < 2:
        parser.error("--decks must be 2 or more")
    decks, below = seeded_decks("rivals", options.decks), None

    print("Rival     Mean ± error  Beats the one below  Draws  Mistakes  Blunders")
    for rival in Rival:
        games = [rival.play(deck) for deck in decks]
        scores = [game.score for game in games]
        leads = [ours - theirs for ours, theirs in zip(scores, below or scores, strict=True)]
        wins, draws = mean(lead > 0 for lead in leads), mean(lead == 0 for lead in leads)
        costs = [[made.cost for made in review(game).decisions] for game in games[:REVIEWS]]
        mistakes = mean(sum(cost >= REAL_MISTAKE for cost in game) for game in costs)
        blunders = mean(sum(cost >= BLUNDER for cost in game) for game in costs)
        print(
            f"{rival.title():<9} {mean(scores):.1f} ± {stdev(scores) / len(scores) ** 0.5:.1f}",
            f"{wins:>21.1%} {draws:>6.1%}" if below else " " * 28,
            f"{mistakes:>9.1f} {blunders:>9.2f}",
            flush=True,
        )
        below = scores


if __name__ == "__main__":
    main()
