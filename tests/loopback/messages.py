"""What the bot sends back: messages, and the answers to one interaction."""

import asyncio
import time
from dataclasses import dataclass, field

from tests.loopback.payloads import EPHEMERAL, Place, snowflake

PATIENCE = 60  # Only a failing test waits this long.
BUTTON, TEXT_INPUT = 2, 4


def walk(components):
    """Every component, however deeply it is nested."""
    for component in components:
        yield component
        inner = [component[key] for key in ("accessory", "component") if key in component]
        yield from walk([*component.get("components", []), *inner])


@dataclass(frozen=True, repr=False)
class Message:
    """One version of a message."""

    data: dict
    place: Place
    files: dict = field(default_factory=dict)

    @property
    def id(self):
        return int(self.data["id"])

    @property
    def is_private(self):
        return bool(self.data["flags"] & EPHEMERAL)

    @property
    def text(self):
        """All that can be read, from the content, embeds and text components."""
        parts = [self.data["content"]]
        for embed in self.data["embeds"]:
            parts += [embed.get("author", {}).get("name")]
            parts += [embed.get("title"), embed.get("description")]
            parts += [f"{each['name']}\n{each['value']}" for each in embed.get("fields", [])]
            parts += [embed.get("footer", {}).get("text")]
        parts += [component.get("content") for component in walk(self.data["components"])]
        return "\n".join(filter(None, parts))

    @property
    def buttons(self):
        """The custom id of each button that can be pressed, by label."""
        return {
            each.get("label"): each["custom_id"]
            for each in walk(self.data["components"])
            if each["type"] == BUTTON and "custom_id" in each and not each.get("disabled")
        }

    def __repr__(self):
        return f"<Message {self.text!r} {list(self.buttons)}>"


class Interaction:
    """A command or press on its way. Await it for the answer; a deferral is not yet one."""

    def __init__(self, place, source=None):
        self.id = snowflake()
        self.token = f"interaction-token-{self.id}"
        self.place = place
        self.source = source  # the Message that was pressed
        self.sent_at = time.perf_counter()
        self.acknowledged_after = None  # seconds
        self.answered_after = None
        self.deferred = False
        self.original_id = None  # the message that the token may edit as @original
        self.message = None  # the answer, which is one of these three
        self.modal = None
        self.choices = None
        self.fault = None
        self.failure = None
        self.acknowledged = asyncio.Event()
        self._over = asyncio.Event()

    def drop_reply(self):
        """Cut the connection on every reply. Awaiting then waits for the bot's first try."""
        self.fault = "drop"
        return self

    def reject_reply(self):
        """Refuse every reply as if the interaction had expired."""
        self.fault = "reject"
        return self

    def acknowledge(self):
        self.acknowledged_after = time.perf_counter() - self.sent_at
        self.acknowledged.set()

    def finish(self, message=None, *, failure=None):
        if not self._over.is_set():
            self.answered_after = time.perf_counter() - self.sent_at
            self.message, self.failure = message, failure
            self._over.set()

    def __await__(self):
        return self._answer().__await__()

    async def _answer(self):
        try:
            async with asyncio.timeout(PATIENCE):
                await self._over.wait()
        except TimeoutError:
            self.failure = "deferred and never answered" if self.deferred else "never answered"
        if self.failure:
            raise AssertionError(f"The interaction was {self.failure}.")
        return self
