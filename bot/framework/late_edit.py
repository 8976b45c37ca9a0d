"""Editing in a screen's `later` version, without ever overwriting a newer press's answer."""

import asyncio
from contextlib import suppress
from typing import Any, Self

from bot.framework.responder import Responder
from core.errors import Refusal, Unavailable


class LateEdit:
    """Each press has one. The next press on the same message calls it off."""

    def __init__(self) -> None:
        self._is_wanted = True
        self._drawing: asyncio.Task[Any] | None = None
        self._sending = asyncio.Lock()

    async def make(self, responder: Responder) -> None:
        """Call it last in its task, which may be cancelled. If it fails, the answer stands."""
        if not (self._is_wanted and responder.shown and responder.shown.later):
            return
        self._drawing = asyncio.current_task()
        with suppress(Refusal, Unavailable):
            screen = await responder.shown.later()
            self._drawing = None
            async with self._sending:
                await responder.reply(screen)

    async def take_over(self, earlier: Self) -> None:
        """Call off the last press's edit. One that is already on its way is waited for."""
        async with self._sending:  # A further press must wait for that edit too.
            earlier._is_wanted = False
            if earlier._drawing:
                earlier._drawing.cancel()
            async with earlier._sending:
                return
