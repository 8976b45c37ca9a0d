"""Learning by self-play: each position is fitted to the average, over every card that could come
next, of the best estimate after it. Averaging exactly leaves no luck in the targets."""

from collections.abc import Callable

import numpy as np

from core.solitaire.coach.fitting import Fitter
from core.solitaire.coach.network import Network, Weights
from core.solitaire.coach.positions import Positions

GAMES = 384
BATCH = 768
STEPS_PER_ROUND = 3
ROUNDS_REMEMBERED = 64
PEAK_RATE = 3e-3
REPORT_EVERY = 1000

# Noise, in points, added to each choice. The coach must also judge positions it would never reach.
NOISE = (0.0, 0.15, 0.5, 4.0)
NOISE_ODDS = (0.3, 0.4, 0.24, 0.06)


def learn(seed: int, rounds: int, report: Callable[[str], object] = print) -> Weights:
    """Weights after `rounds` rounds, each of which is one move in every game under way."""
    rng = np.random.default_rng(seed)
    fitter = Fitter(rng)
    games = Positions.start(GAMES)
    everyone = np.arange(GAMES)
    noise = rng.choice(NOISE, GAMES, p=NOISE_ODDS)
    memory = Positions.start(GAMES * ROUNDS_REMEMBERED)
    targets = np.zeros(len(memory), dtype=np.float32)
    scores: list[float] = []

    for done in range(rounds):
        outcomes = Network(fitter.weights).outcomes(games)
        rows = everyone + done % ROUNDS_REMEMBERED * GAMES
        memory[rows] = games
        targets[rows] = (outcomes.max(axis=2) * games.chances).sum(axis=1)

        rate = PEAK_RATE * min((done + 1) / 50, (1 - done / rounds) ** 1.5)
        for _ in range(STEPS_PER_ROUND):
            batch = rng.integers(min((done + 1) * GAMES, len(memory)), size=BATCH)
            fitter.step(memory[batch], targets[batch], rate)

        picks = rng.integers(games.unseen.sum(axis=1))
        values = (games.unseen.cumsum(axis=1) <= picks[:, None]).sum(axis=1)
        choices = outcomes[everyone, values]
        moves = (choices + noise[:, None] * rng.gumbel(size=choices.shape)).argmax(axis=1)
        games = games.after(everyone, values, moves)

        over = np.flatnonzero(games.gaps == 0)
        scores += games.banked[over[noise[over] == 0]].tolist()
        games[over] = Positions.start(len(over))
        noise[over] = rng.choice(NOISE, len(over), p=NOISE_ODDS)
        if (done + 1) % REPORT_EVERY == 0:
            report(
                f"Round {done + 1} of {rounds}: games without noise average {np.mean(scores):.2f}"
            )
            scores.clear()
    return fitter.weights
