"""What the bot sends back: messages, in the old form or as Components V2."""

import re
from dataclasses import dataclass, field

from tests.loopback.places import Place

PATIENCE = 60  # Only a failing test waits this long.
BUTTON, TEXT_INPUT = 2, 4
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15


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
    files: dict = field(default_factory=dict)  # name -> bytes
    allowed_mentions: dict | None = None
    is_edit: bool = False  # Filling in a deferral is one too.

    @property
    def id(self):
        return int(self.data["id"])

    @property
    def is_private(self):
        return bool(self.data["flags"] & EPHEMERAL)

    @property
    def is_loading(self):
        """It is a deferral that still shows "thinking…"."""
        return bool(self.data["flags"] & LOADING)

    @property
    def is_v2(self):
        return bool(self.data["flags"] & COMPONENTS_V2)

    @property
    def components(self):
        return list(walk(self.data["components"]))

    @property
    def colour(self):
        """That of its first frame or embed."""
        colours = [each.get("accent_color") for each in self.data["components"]]
        colours += [each.get("color") for each in self.data["embeds"]]
        return next(filter(None, colours), None)

    @property
    def pings(self):
        """The ids of the users and roles that it notifies, and "everyone" if it does so."""
        if self.is_edit:
            return set()
        allowed = self.allowed_mentions or {"parse": ["users", "roles", "everyone"]}
        parsed, found = allowed.get("parse", []), set()
        for kind, mention in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
            named = set(map(int, re.findall(mention, self.text)))
            found |= named if kind in parsed else named & set(map(int, allowed.get(kind, [])))
        if "everyone" in parsed and re.search("@(everyone|here)", self.text):
            found.add("everyone")
        return found

    @property
    def text(self):
        """All that can be read, from the content, embeds and text components."""
        parts = [self.data["content"]]
        for embed in self.data["embeds"]:
            parts += [embed.get("author", {}).get("name")]
            parts += [embed.get("title"), embed.get("description")]
            parts += [f"{each['name']}\n{each['value']}" for each in embed.get("fields", [])]
            parts += [embed.get("footer", {}).get("text")]
        parts += [component.get("content") for component in self.components]
        return "\n".join(filter(None, parts))

    @property
    def buttons(self):
        """The custom id of each button that can be pressed, by label."""
        return {
            each.get("label"): each["custom_id"]
            for each in self.components
            if each["type"] == BUTTON and "custom_id" in each and not each.get("disabled")
        }

    @property
    def labels(self):
        """Every button's label in order, disabled ones too."""
        return [each.get("label") for each in self.components if each["type"] == BUTTON]

    def __repr__(self):
        return f"<Message {self.text!r} {list(self.buttons)}>"
