"""Lets low-level code find what the features provide, without importing them."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Registry:
    """Filled once, from the list of features, and carried by the app and each transaction."""

    def __init__(self, parts: Iterable[object]) -> None:
        self._parts = list(parts)

    def all(self, kind: type[T]) -> list[T]:
        return [part for part in self._parts if isinstance(part, kind)]
