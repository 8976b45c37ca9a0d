"""Rebuild the coach's weights: `python -m core.solitaire.coach.train`."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

SEED = 21
ROUNDS = 28_000


def main(arguments: Sequence[str] | None = None) -> None:
    import numpy as np

    from core.solitaire.coach.network import WEIGHTS_FILE
    from core.solitaire.coach.selfplay import learn

    parser = argparse.ArgumentParser(description="Rebuild the Solitaire coach's weights.")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args(arguments)
    if options.rounds < 1 or options.seed < 0:
        parser.error("--rounds must be 1 or more, and --seed 0 or more")
    if not options.output.parent.is_dir():
        parser.error(f"{options.output.parent} is not a directory")

    weights = learn(options.seed, options.rounds, lambda line: print(line, flush=True))
    with options.output.open("wb") as file:
        np.savez(file, allow_pickle=False, **weights)
    print(f"Wrote {options.output}")


if __name__ == "__main__":
    # Set before NumPy loads, so that the result does not depend on the number of cores.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    main()
