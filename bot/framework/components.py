"""A screen as the JSON of Discord's Components V2."""

from typing import Any

from bot.framework.markup import lines
from bot.framework.screen import Button, Menu, Option, Screen

PICTURE_NAME = "chart.png"

# Discord's types of component.
ACTION_ROW, BUTTON, SELECT, TEXT, GALLERY, FILE, CONTAINER = 1, 2, 3, 10, 12, 13, 17

Component = dict[str, Any]


def components(screen: Screen) -> list[Component]:
    """The buttons stay outside the frame, which would narrow them."""
    body = _body(screen)
    if screen.title:
        body = [{"type": CONTAINER, "accent_color": screen.tone.value, "components": body}]
    for row, parts in enumerate(filter(None, screen.rows)):
        # Even a part with no action needs an id of its own.
        controls = [_control(part, f"none:{row}:{at}") for at, part in enumerate(parts)]
        body.append({"type": ACTION_ROW, "components": controls})
    return body


def _body(screen: Screen) -> list[Component]:
    title = f"**{screen.title}**" if screen.title else None
    body: list[Component] = [{"type": TEXT, "content": lines(title, screen.text)}]
    if picture := screen.picture:
        image = {"media": {"url": f"attachment://{PICTURE_NAME}"}, "description": picture.alt}
        body.append({"type": GALLERY, "items": [image]})
    if screen.file:
        body.append({"type": FILE, "file": {"url": f"attachment://{screen.file[0]}"}})
    return body


def _control(part: Button | Menu, spare_id: str) -> Component:
    if isinstance(part, Menu):
        return {
            "type": SELECT,
            "custom_id": spare_id,
            "placeholder": part.placeholder,
            "options": [_option(option) for option in part.options],
        }
    return {
        "type": BUTTON,
        "style": part.style.value,
        "label": part.label,
        "custom_id": part.action.custom_id if part.action else spare_id,
        "disabled": part.is_disabled or not part.action,
    }


def _option(option: Option) -> Component:
    entry = {"label": option.label, "value": option.action.custom_id, "default": option.is_current}
    return entry | ({"description": option.description} if option.description else {})
