"""From a screen to the arguments of discord.py's calls.

Every view and modal is stopped before it is sent. It still renders, but discord.py keeps nothing
of it, so nothing can leak, time out or be lost in a restart. Presses are routed by id instead.
"""

import io
from types import SimpleNamespace
from typing import Any

import discord
from discord import ui

from bot.framework.components import PICTURE_NAME, components
from bot.framework.screen import TYPED_LIMIT, Prompt, Screen


def message(screen: Screen) -> dict[str, Any]:
    """The arguments for an edit. Emptying the content lets an older form of message switch."""
    return {"content": None, "embeds": [], "view": _View(screen), "attachments": _files(screen)}


def channel_message(screen: Screen) -> dict[str, Any]:
    """The arguments for a post with the bot's own token."""
    files = _files(screen)
    return {"view": _View(screen)} | ({"files": files} if files else {})


def new_message(screen: Screen) -> dict[str, Any]:
    """The arguments for answering an interaction with a new message."""
    arguments = channel_message(screen) | {"ephemeral": screen.is_private}
    if screen.ping:
        # Discord's API asks for an id as text, and discord.py sends it as it is given.
        user: Any = SimpleNamespace(id=str(screen.ping))
        arguments["allowed_mentions"] = discord.AllowedMentions(users=[user])
    return arguments


def modal(prompt: Prompt) -> ui.Modal:
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id="text",
        placeholder=prompt.placeholder,
        default=prompt.default,
        max_length=TYPED_LIMIT,
    )
    built = ui.Modal(title=prompt.title, custom_id=prompt.action.custom_id, timeout=None)
    built.add_item(ui.Label(text=prompt.label, component=field))
    built.stop()
    return built


class _View(ui.LayoutView):
    """Holds a screen as Discord's JSON. Building discord.py's items costs a twentieth of a move."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self._components = components(screen)
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def _files(screen: Screen) -> list[discord.File]:
    named = [screen.file, (PICTURE_NAME, screen.picture.png) if screen.picture else None]
    return [discord.File(io.BytesIO(data), name) for name, data in filter(None, named)]
