"""From a screen to discord.py's objects.

Every view and modal is stopped before it is sent. It still renders, but discord.py keeps nothing
of it, so nothing can leak, time out or be lost in a restart. Presses are routed by id instead.
"""

import io
from typing import Any

import discord

from bot.framework.screen import TYPED_LIMIT, Button, Menu, Prompt, Screen


def _item(part: Button | Menu, row: int, column: int) -> discord.ui.Item[Any]:
    spare_id = f"none:{row}:{column}"  # Even a part with no action needs an id of its own.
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
        return discord.ui.Select(
            custom_id=spare_id, placeholder=part.placeholder, options=options, row=row
        )
    return discord.ui.Button(
        label=part.label,
        style=part.style,
        custom_id=part.action.custom_id if part.action else spare_id,
        disabled=part.is_disabled or not part.action,
        row=row,
    )


def message(screen: Screen) -> dict[str, Any]:
    """The arguments that sending and editing have in common."""
    view = discord.ui.View(timeout=None)
    for row, parts in enumerate(filter(None, screen.rows)):
        for column, part in enumerate(parts):
            view.add_item(_item(part, row, column))
    view.stop()
    return {"content": screen.text, "view": view}


def new_message(screen: Screen) -> dict[str, Any]:
    arguments = message(screen) | {"ephemeral": screen.is_private, "suppress_embeds": True}
    if screen.file:
        name, data = screen.file
        arguments["file"] = discord.File(io.BytesIO(data), name)
    return arguments


def modal(prompt: Prompt) -> discord.ui.Modal:
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text", placeholder=prompt.placeholder, max_length=TYPED_LIMIT
    )
    built = discord.ui.Modal(title=prompt.title, custom_id=prompt.action.custom_id, timeout=None)
    built.add_item(discord.ui.Label(text=prompt.label, component=field))
    built.stop()
    return built
