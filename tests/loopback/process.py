"""The bot as a child process, pointed at a FakeDiscord."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from bot.settings import Settings
from tests.loopback.messages import PATIENCE
from tests.loopback.payloads import TOKEN

LAUNCHER = Path(__file__).with_name("launcher.py")


async def until(condition, patience=PATIENCE):
    """Wait for `condition()` to be true, and return its value."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "Gave up waiting."
        await asyncio.sleep(0.02)
    return value


def environment(**settings):
    """This process's environment with only the given settings, so that no real one leaks in."""
    kept = {name: v for name, v in os.environ.items() if name.lower() not in Settings.model_fields}
    return kept | {name.upper(): str(v) for name, v in settings.items() if v is not None}


class BotProcess:
    """`twentyone run` in `folder`, with settings such as `database_url=...`.

    `async with` starts it and makes sure that it is gone afterwards. It can be started again
    after it has ended. Another `command` must itself call the launcher's `point_at_loopback`.
    """

    def __init__(self, discord, folder, *, command=None, **settings):
        self.discord = discord
        self.folder = Path(folder)
        self.command = command or [sys.executable, "-P", str(LAUNCHER), "run"]
        self.settings = {"discord_token": TOKEN, **settings}
        self.process = None
        self._log = self.folder / f"bot-{discord.clock.snowflake()}.log"

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            await self.close()
            raise

    async def __aexit__(self, *_):
        await self.close()

    @property
    def pid(self):
        return self.process.pid

    @property
    def log(self):
        """All that it has printed, over all of its starts."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def clear_log(self):
        self._log.write_bytes(b"")

    def spawn(self):
        """Start it without waiting for it to connect."""
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=environment(**self.settings, loopback_discord=self.discord.address),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    async def start(self):
        """Start it, and wait until each of its shards can take interactions."""
        if ids := self.settings.get("shard_ids"):
            wanted = {int(each) for each in str(ids).split(",")}
        else:
            wanted = set(range(int(self.settings.get("shard_count") or self.discord.shards)))
        logins = self.discord.gateway.logins
        earlier = len(logins)

        def is_connected():
            assert self.process.poll() is None, f"The bot exited:\n{self.log}"
            return wanted <= {login.get("shard", [0])[0] for login in logins[earlier:]}

        self.spawn()
        await until(is_connected)
        return self

    async def exit_code(self):
        await until(lambda: self.process.poll() is not None)
        return self.process.returncode

    async def stop(self):
        """SIGTERM. Returns the exit code."""
        self.process.terminate()
        return await self.exit_code()

    async def interrupt(self):
        """Ctrl-C, which a terminal sends to the whole process group. Returns the exit code."""
        os.killpg(self.pid, signal.SIGINT)
        return await self.exit_code()

    async def kill(self):
        """`kill -9`, of the bot alone."""
        self.process.kill()
        await self.exit_code()

    async def close(self):
        """End it, in whatever state it is."""
        if self.process:
            await self.kill()
