"""From a screen to the arguments of discord.py's calls.

Every view and modal is stopped before it is sent. It still renders, but discord.py keeps nothing
of it, so nothing can leak, time out or be lost in a restart. Presses are routed by id instead.
"""

import io
from types import SimpleNamespace
from typing import Any

import discord
from discord import ui

from bot.framework.markup import lines
from bot.framework.screen import TYPED_LIMIT, Button, Menu, Prompt, Screen

PICTURE_NAME = "chart.png"


def message(screen: Screen) -> dict[str, Any]:
    """The arguments for an edit. An old-style message needs its content and embeds cleared."""
    return {"content": None, "embeds": [], "view": view(screen), "attachments": _files(screen)}


def channel_message(screen: Screen) -> dict[str, Any]:
    """The arguments for a post with the bot's own token."""
    files = _files(screen)
    return {"view": view(screen)} | ({"files": files} if files else {})


def new_message(screen: Screen) -> dict[str, Any]:
    """The arguments for answering an interaction with a new message."""
    return channel_message(screen) | {"ephemeral": screen.is_private}


def ping(user_id: int, text: str, buttons: list[Button]) -> dict[str, Any]:
    """The arguments for a post that notifies one user. In a screen, the push would have no text."""
    # Discord's API wants the id as a string, and discord.py does not convert it.
    user: Any = SimpleNamespace(id=str(user_id))
    return {
        "content": f"<@{user_id}>: {text}",
        "view": plain_view(buttons),
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=[user]),
    }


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


def view(screen: Screen) -> ui.LayoutView:
    """The buttons stay outside the frame, which would narrow them."""
    built, body = ui.LayoutView(timeout=None), _body(screen)
    for item in [ui.Container(*body, accent_colour=screen.tone.value)] if screen.title else body:
        built.add_item(item)
    for row, parts in enumerate(filter(None, screen.rows)):
        # Even a part with no action needs an id of its own.
        controls = (_control(part, f"none:{row}:{at}") for at, part in enumerate(parts))
        built.add_item(ui.ActionRow(*controls))
    built.stop()
    return built


def plain_view(buttons: list[Button]) -> ui.View:
    """The buttons of an old-style message, whose text is its content."""
    built = ui.View(timeout=None)
    for at, button in enumerate(buttons):
        built.add_item(_control(button, f"none:0:{at}"))
    built.stop()
    return built


def _body(screen: Screen) -> list[ui.Item[Any]]:
    title = f"**{screen.title}**" if screen.title else None
    body: list[ui.Item[Any]] = [ui.TextDisplay(lines(title, screen.text))]
    if picture := screen.picture:
        image = discord.MediaGalleryItem(f"attachment://{PICTURE_NAME}", description=picture.alt)
        body.append(ui.MediaGallery(image))
    if screen.file:
        body.append(ui.File(f"attachment://{screen.file[0]}"))
    return body


def _control(part: Button | Menu, spare_id: str) -> ui.Item[Any]:
    if isinstance(part, Menu):
        options = [
            discord.SelectOption(
                label=option.label,
                value=option.action.custom_id,
                description=option.description,
                default=option.is_current,
            )
            for option in part.options
        ]
        return ui.Select(custom_id=spare_id, placeholder=part.placeholder, options=options)
    return ui.Button(
        style=part.style,
        label=part.label,
        custom_id=part.action.custom_id if part.action else spare_id,
        disabled=part.is_disabled or not part.action,
    )


def _files(screen: Screen) -> list[discord.File]:
    named = [screen.file, (PICTURE_NAME, screen.picture.png) if screen.picture else None]
    return [discord.File(io.BytesIO(data), name) for name, data in filter(None, named)]
