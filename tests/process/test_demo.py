"""The demo, through the same requests that its page makes."""

import asyncio
import json
import re
import socket
import sys
from contextlib import asynccontextmanager

import aiohttp
import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from tests.loopback import until
from tests.loopback.messages import PATIENCE

# Not through the launcher: simcord stands in for all of Discord, inside the process.
DEMO = [sys.executable, "-c", "from bot.cli.main import app; app()", "demo", "--no-browser"]


class Page:
    """A browser tab. It acts on the state that it last polled."""

    def __init__(self, session, state):
        self.session, self.state, self.sequence = session, state, 0
        session.headers["X-Simcord-Context"] = state["context"]["id"]

    @property
    def shown(self):
        return json.dumps(self.state["messages"])

    async def get(self, name):
        async with self.session.get(f"/api/{name}") as response:
            return await response.json()

    async def poll(self):
        self.state = await self.get("state")

    async def act(self, kind, **details):
        self.sequence += 1
        envelope = {
            "protocol_version": 3,
            "kind": kind,
            "sequence": self.sequence,
            "request_id": str(self.sequence),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
        }
        async with self.session.post("/api/action", json=envelope | details) as response:
            receipt = await response.json()
        assert receipt["settlement"] == "settled", receipt
        await self.poll()

    async def slash(self, name, **options):
        entry = next(
            each for each in (await self.get("commands"))["entries"] if each["path"] == [name]
        )
        ids = {"command_id": entry["commandId"], "schema_fingerprint": entry["schemaFingerprint"]}
        await self.act("run_command", path=[name], options=options, **ids)

    async def click(self, label):
        message_id, message = list(self.state["messages"].items())[-1]
        parts = [each for row in message["components"] for each in row.get("components", ())]
        key = next(each["control_key"] for each in parts if each.get("label", "").startswith(label))
        await self.act("click", target_id=message_id, control_key=key)


@asynccontextmanager
async def tab(demo):
    await until(lambda: "Ctrl-C" in demo.log or demo.process.poll() is not None)
    address = re.search(r"(http://127\S+)/#(\S+)\n", demo.log)
    assert address, demo.log
    headers = {"X-Simcord-Capability": address[2]}
    async with (
        aiohttp.ClientSession(address[1], headers=headers) as session,
        session.post("/api/pages", json={}) as response,
    ):
        yield Page(session, await response.json())


@pytest.fixture
def demo(make_bot):
    demo = make_bot(command=DEMO, database_url="sqlite:///real.db")
    demo.spawn()
    yield demo
    assert "Traceback" not in demo.log


async def test_the_players_are_the_same_people_at_the_next_start(demo, tmp_path):
    async with tab(demo) as page:
        assert len(page.state["viewers"]) == 2
        await page.slash("21", wager="5")
    assert await demo.stop() == 0

    demo.clear_log()
    demo.spawn()
    async with tab(demo) as page:
        await page.slash("bankroll")
        assert "Bankroll $15.00" in page.shown
    assert (tmp_path / "data" / "demo.db").exists()
    assert not (tmp_path / "real.db").exists()


async def test_a_newcomer_only_has_to_click(demo):
    async with tab(demo) as page:
        await page.click("Play 21")
        assert "Bankroll $20.00" in page.shown


async def test_the_coach_answers(demo):
    async with tab(demo) as page:
        await page.slash("solitaire")
        await page.click("Hint")
        assert "Best move" in page.shown


async def test_a_deadline_shows_in_the_page_and_spoils_no_click(make_bot):
    hurry = "import core.modes.tables.use_cases as tables; tables.WAIT = 4"
    demo = make_bot(command=[*DEMO[:2], f"{hurry}; {DEMO[2]}", *DEMO[3:]])
    demo.spawn()
    async with tab(demo) as page:
        await page.slash("table")
        await page.slash("21", wager="5")
        async with asyncio.timeout(PATIENCE):
            while "closed without a deal" not in json.dumps(await page.get("state")):
                await asyncio.sleep(0.1)
        await page.click("Hold")  # from the page as it was before the deadline
        assert "Change wager" in page.shown


async def test_a_port_that_is_taken_is_reported(make_bot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        demo = make_bot(command=[*DEMO, "--port", str(taken.getsockname()[1])])
        demo.spawn()
        assert await demo.exit_code() == 1
    assert demo.log.endswith("Choose another with --port.\n")
    assert "Traceback" not in demo.log


def test_a_missing_extra_is_reported(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda _: None)
    result = CliRunner().invoke(app, ["demo"])
    assert result.exit_code == 1
    assert 'pip install ".[demo]"' in result.stderr
