"""Finding the parts that features provide, so that no central list names them."""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

_PLUMBING = ("core.storage", "core.runtime", "core.operator")


@cache
def feature_modules(name: str) -> tuple[ModuleType, ...]:
    """The module of this name in each folder of `core` and `core.modes` that has one."""
    folders = (
        folder.name
        for parent in ("core", "core.modes")
        for folder in pkgutil.iter_modules(import_module(parent).__path__, f"{parent}.")
        if folder.ispkg and folder.name not in _PLUMBING
    )
    paths = (f"{folder}.{name}" for folder in folders)
    return tuple(import_module(path) for path in paths if find_spec(path))
