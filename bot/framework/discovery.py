"""Finding what the features offer, so that adding one edits no list."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

FEATURES = "bot.features"


def feature_modules(name: str) -> list[ModuleType]:
    """Import the module of this name from each feature that has one."""
    folders = pkgutil.iter_modules(import_module(FEATURES).__path__)
    paths = (f"{FEATURES}.{folder.name}.{name}" for folder in folders if folder.ispkg)
    return [import_module(path) for path in paths if find_spec(path)]


def discover(module_name: str, base: type) -> list[type[Any]]:
    """The subclasses of `base` that the features define in their modules of this name."""
    return [
        member
        for module in feature_modules(module_name)
        for member in vars(module).values()
        if isinstance(member, type)
        and issubclass(member, base)
        and member.__module__ == module.__name__
    ]


def discover_in_order(module_name: str, base: type) -> list[Any]:
    """An instance of each such subclass, sorted by their `order`."""
    return sorted((each() for each in discover(module_name, base)), key=lambda each: each.order)
