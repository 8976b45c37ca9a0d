"""What a button does, written into its `custom_id` so that it still works after a restart.

An id is the action's code and its fields, joined with colons: `21.hit:<owner>:<game>:<ply>`.
Messages in Discord keep these ids for ever, so a released code and its fields never change.
You may add one last field with a default: it is left out of the id when it has that value.
"""

from dataclasses import MISSING, dataclass, fields
from typing import ClassVar, dataclass_transform, get_type_hints

_BY_CODE: dict[str, type["Action"]] = {}
_LARGEST_INT = 2**63 - 1


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Action:
    """Subclasses become frozen dataclasses, whose fields are `int`, `bool` or `str`."""

    code: ClassVar[str]
    field_types: ClassVar[list[type]]
    last_default: ClassVar[object] = MISSING

    def __init_subclass__(cls, code: str = "") -> None:
        dataclass(frozen=True)(cls)
        hints = get_type_hints(cls)
        cls.field_types = [hints[field.name] for field in fields(cls)]
        if cls.field_types:
            cls.last_default = fields(cls)[-1].default
        if code in _BY_CODE:
            raise ValueError(f"Two actions have the code {code!r}.")
        if code:
            cls.code = code
            _BY_CODE[code] = cls

    @property
    def custom_id(self) -> str:
        values = list(vars(self).values())
        if values and values[-1] == self.last_default:
            values.pop()
        parts = (value if isinstance(value, str) else f"{value:d}" for value in values)
        return ":".join((self.code, *parts))


class Owned(Action):
    """Only its owner may press it."""

    owner: int


class OnGame(Owned):
    game: int


class OnMove(OnGame):
    """Drawn when the game had `ply` moves. It is out of date once the game has more."""

    ply: int


class GoHome(Action, code="home"):
    """Any screen may lead home, so this is not declared with the home screen."""

    as_new: bool = False  # for a private message that is worth keeping


class Label(Action):
    """The id of a disabled button. It is never pressed, and only stores a value in the message."""


def pressable_actions() -> list[type[Action]]:
    return [action for action in _BY_CODE.values() if not issubclass(action, Label)]


def decode(custom_id: str) -> Action | None:
    """The action that an id stands for, or None if this release does not know it."""
    code, *parts = custom_id.split(":")
    action = _BY_CODE.get(code)
    if not action:
        return None
    left_out = len(action.field_types) - len(parts)
    if left_out and (left_out != 1 or action.last_default is MISSING):
        return None
    values: list[object] = []
    for field_type, part in zip(action.field_types, parts, strict=False):
        if field_type is str:
            values.append(part)
        elif part.isascii() and part.isdigit() and int(part) <= _LARGEST_INT:
            values.append(field_type(int(part)))
        else:
            return None
    return action(*values)
