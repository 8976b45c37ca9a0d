"""Every interaction passes through here, and gets an answer even if its handler fails."""

import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar, get_type_hints
from weakref import WeakValueDictionary

import discord

from bot.framework import actions, notices
from bot.framework.arrivals import FairShare, Repeats
from bot.framework.card_rooms import CardRooms, NotInCardRoom
from bot.framework.languages import speaking
from bot.framework.late_edit import LateEdit
from bot.framework.responder import Responder
from bot.framework.screen import Prompt, Screen
from core.errors import Refusal, Unavailable
from core.runtime.app import App
from core.runtime.backlog import Backlog, Busy

log = logging.getLogger(__name__)

BACKLOG = 1000  # interactions under way
BACKLOG_PER_USER = 16

Interaction = discord.Interaction[Any]
Answer = Screen | Prompt | None  # None: the handler has replied by itself
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Answer]])


class Outcome(StrEnum):
    ANSWERED = "answered"
    REFUSED = "refused"
    BUSY = "busy"
    OUTAGE = "outage"
    FAULT = "fault"


def on_press(handler: Handler) -> Handler:
    """Marks a cog's method as handling the type, or union of types, of its `action`."""
    wanted = get_type_hints(handler)["action"]
    vars(handler)["handles"] = getattr(wanted, "__args__", (wanted,))
    return handler


class Router:
    def __init__(self, app: App) -> None:
        self.card_rooms = CardRooms(app)
        self.backlog = Backlog(BACKLOG, BACKLOG_PER_USER, Busy)
        self.repeats = Repeats()
        self._fair_share = FairShare()
        self._late_edits = WeakValueDictionary[int, LateEdit]()  # by message, while under way
        self.handlers: dict[type, Callable[[Responder, Any], Awaitable[Answer]]] = {}
        self.observers: list[Callable[[Outcome, float], None]] = []  # float: the seconds taken
        self.solo_game_actions: set[type] = set()  # handled by cogs that set `is_solo_game`

    async def answer(
        self,
        interaction: Interaction,
        work: Callable[[Responder], Awaitable[Answer]],
        *,
        is_private: bool = False,
        is_solo_game: bool = False,
    ) -> None:
        """Run `work` and reply with its screen, or with a notice if it fails."""
        if not self.repeats.is_new(interaction.id):
            return
        responder = Responder(interaction, is_private=is_private)
        started, outcome = time.monotonic(), Outcome.BUSY
        pressed, late_edit = interaction.message, LateEdit()
        with speaking(interaction.locale):
            try:
                with self.backlog.admit(responder.caller.id), responder.deadline():
                    if pressed:
                        await self._take_over(pressed.id, late_edit)
                    async with self._fair_share.pace(responder.caller.id):
                        outcome = await self._run(responder, work, is_solo_game)
            except Refusal as busy:
                await responder.reply(notices.refusal(busy))
            for observer in self.observers:
                observer(outcome, time.monotonic() - started)
            if pressed and pressed.id == responder.message_id:
                await late_edit.make(responder)

    async def press(self, interaction: Interaction) -> None:
        """Answer a button, a menu or a submitted prompt."""
        data: Mapping[str, Any] = interaction.data or {}
        # A menu's options carry their actions as values.
        (custom_id, *_) = data.get("values") or [data["custom_id"]]
        action = actions.decode(custom_id)
        is_solo_game = type(action) in self.solo_game_actions
        await self.answer(interaction, partial(self._route, action), is_solo_game=is_solo_game)

    async def _take_over(self, message_id: int, late_edit: LateEdit) -> None:
        earlier, self._late_edits[message_id] = self._late_edits.get(message_id), late_edit
        if earlier:
            await late_edit.take_over(earlier)

    async def _route(self, action: actions.Action | None, responder: Responder) -> Answer:
        if not action:
            return notices.unknown()
        if isinstance(action, actions.Owned) and action.owner != responder.caller.id:
            return notices.not_yours()
        return await self.handlers[type(action)](responder, action)

    async def _run(
        self,
        responder: Responder,
        work: Callable[[Responder], Awaitable[Answer]],
        is_solo_game: bool,
    ) -> Outcome:
        try:
            await responder.find_card_room(self.card_rooms, is_solo_game=is_solo_game)
            if screen := await work(responder):
                await responder.reply(screen)
        except NotInCardRoom as error:
            await responder.reply(notices.go_to_card_room(error.channel_id))
            return Outcome.REFUSED
        except Refusal as error:
            await responder.reply(notices.refusal(error))
            return Outcome.REFUSED
        except Unavailable as error:
            log.warning("The database is unavailable: %s", error)
            await responder.reply(notices.outage(error))
            return Outcome.OUTAGE
        except Exception:
            log.exception(
                "Fault in %s", responder.data.get("name") or responder.data.get("custom_id")
            )
            await responder.reply(notices.fault())
            return Outcome.FAULT
        return Outcome.ANSWERED
