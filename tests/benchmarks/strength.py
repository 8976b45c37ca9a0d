"""A short run of coach_strength, which has its own command for longer ones."""

import subprocess
import sys
import textwrap

from tests.benchmarks import report

DECKS = 200


async def run(folder):
    report.heading("Coach strength: too few decks to judge by, see docs/solitaire-coach.md")
    command = [sys.executable, "-m", "tests.benchmarks.coach_strength", "--decks", str(DECKS)]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    print(textwrap.indent(printed, "  "), end="", flush=True)
