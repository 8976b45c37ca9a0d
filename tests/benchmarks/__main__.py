"""Measure the bot against its targets. docs/performance.md describes each benchmark."""

import argparse
import asyncio
import gc
import os
import platform
import sqlite3
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import (
    blackjack_hints,
    boards,
    burst,
    coach,
    drills,
    floods,
    latency,
    memory,
    plans,
    postgres,
    report,
    seasons,
    strength,
    throughput,
    usage,
)

BENCHMARKS = {
    module.__name__.rpartition(".")[2]: module.run
    for module in (
        boards,
        plans,
        latency,
        coach,
        drills,
        blackjack_hints,
        strength,
        throughput,
        postgres,
        burst,
        floods,
        memory,
        seasons,
    )
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"run only these: {', '.join(BENCHMARKS)}")
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"no benchmark is named {unknown[0]}. Choose from {', '.join(BENCHMARKS)}.")
    if sys.platform != "linux":
        parser.error("the benchmarks read /proc, so they need Linux.")

    print(
        f"{os.cpu_count()} cores of {usage.processor()}, load {os.getloadavg()[0]:.1f}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="twentyone-bench-") as folder:
        for name in names:
            gc.collect()
            gc.freeze()  # A pause in this process would be counted against the bot.
            asyncio.run(BENCHMARKS[name](Path(folder)))
    print(f"\nTook {time.monotonic() - start:.0f} s. Targets missed: {len(report.missed)}")
    for label in report.missed:
        print(f"  {label}")
    sys.exit(bool(report.missed))


if __name__ == "__main__":
    main()
