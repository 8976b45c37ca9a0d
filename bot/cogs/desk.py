"""Where every interaction comes in: routing, the backlog, and the one error funnel."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, get_type_hints

import discord
from discord.ext import commands

from bot.cogs.call import Call
from bot.screens import actions, notices
from bot.screens.screen import Prompt, Screen
from core.errors import Refusal, Unavailable
from core.runtime.app import App
from core.runtime.backlog import Backlog
from core.runtime.refusals import Busy

log = logging.getLogger(__name__)

BACKLOG = 1000  # interactions under way
SHARE = 16  # of them for one user

Interaction = discord.Interaction[Any]
Answer = Screen | Prompt | None  # None: the handler has replied by itself
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Answer]])


def on_press(handler: Handler) -> Handler:
    """Marks a cog's method as handling the type, or union of types, of its `action`."""
    wanted = get_type_hints(handler)["action"]
    vars(handler)["actions"] = getattr(wanted, "__args__", (wanted,))
    return handler


class Desk:
    def __init__(self) -> None:
        self.backlog = Backlog(BACKLOG, SHARE, Busy)
        self.handlers: dict[type, Callable[[Call, Any], Awaitable[Answer]]] = {}

    async def answer(
        self,
        interaction: Interaction,
        work: Callable[[Call], Awaitable[Answer]],
        *,
        is_private: bool = False,
    ) -> None:
        """Run `work` and reply with its screen, or with why there is none."""
        call = Call(interaction, is_private=is_private)
        try:
            with self.backlog.admit(call.caller.id), call.deadline():
                await self._funnel(call, work)
        except Refusal as busy:
            await call.reply(notices.refusal(busy))

    async def press(self, interaction: Interaction) -> None:
        """Answer a button, a menu or a submitted prompt."""
        await self.answer(interaction, self._route)

    async def _route(self, call: Call) -> Answer:
        # A menu's options carry their actions as values.
        (custom_id, *_) = call.data.get("values") or [call.data["custom_id"]]
        action = actions.decode(custom_id)
        if not action:
            return notices.notice(notices.UNKNOWN)
        if isinstance(action, actions.Owned) and action.owner != call.caller.id:
            return notices.notice(notices.NOT_YOURS)
        return await self.handlers[type(action)](call, action)

    async def _funnel(self, call: Call, work: Callable[[Call], Awaitable[Answer]]) -> None:
        try:
            if screen := await work(call):
                await call.reply(screen)
        except Refusal as error:
            await call.reply(notices.refusal(error))
        except Unavailable as error:
            log.warning("The database is unavailable: %s", error)
            await call.reply(notices.outage(error))
        except Exception:
            log.exception("Fault in %s", call.data.get("name") or call.data.get("custom_id"))
            await call.reply(notices.fault())


class DeskCog(commands.Cog):
    """A cog whose `on_press` methods are routed to."""

    def __init__(self, desk: Desk, app: App) -> None:
        self.desk = desk
        self.app = app
        self.answer = desk.answer
        for name, member in vars(type(self)).items():
            for action in getattr(member, "actions", ()):
                desk.handlers[action] = getattr(self, name)
