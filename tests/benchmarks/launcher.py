"""`twentyone` on loopback, importing just what the installed command does.

The coach's worker imports the main script again, so these imports decide its memory.
"""

import runpy
from pathlib import Path

from bot.cli.main import app

if __name__ == "__main__":
    # By path, because importing the package would load the fake server into the bot.
    runpy.run_path(str(Path(__file__).parents[1] / "loopback/launcher.py"))["point_at_loopback"]()
    app(prog_name="twentyone")
