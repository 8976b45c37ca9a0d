"""`twentyone`, with a clock as many seconds ahead as the file `offset` in its folder says."""

import time
from pathlib import Path

from bot.cli.main import app
from core.runtime.app import App
from tests.loopback.launcher import point_at_loopback

if __name__ == "__main__":
    point_at_loopback()
    App.open.__kwdefaults__["clock"] = lambda: time.time() + float(Path("offset").read_text())
    app(prog_name="twentyone")
