"""Each server's card room. Every interaction needs it, so it is cached."""

import asyncio
from dataclasses import dataclass
from typing import Any

import discord
from async_lru import alru_cache

from core.card_room.rooms import CardRoom, card_room
from core.errors import Unavailable
from core.runtime.app import App

SERVERS_KEPT = 10_000
KEPT_FOR = 300  # seconds before a change made by the operator's tools or another process shows up
LOOK_UP_WAIT = 1  # seconds


@dataclass(eq=False)
class NotInCardRoom(Exception):
    """The router answers this with a link to the channel."""

    channel_id: int


class CardRooms:
    """One process gets all of a server's interactions, so `forget` after a change is enough."""

    def __init__(self, app: App, kept_for: int | None = KEPT_FOR) -> None:
        @alru_cache(SERVERS_KEPT, ttl=kept_for)
        async def cached(server_id: int) -> CardRoom:
            return await card_room(app, server_id)

        self._cached = cached

    async def of(self, server_id: int | None) -> CardRoom:
        return await self._cached(server_id) if server_id else CardRoom()

    async def of_or_default(self, server_id: int | None) -> CardRoom:
        """Fall back to no card room if the database is slow or down, so that /help still works."""
        try:
            async with asyncio.timeout(LOOK_UP_WAIT):
                return await self.of(server_id)
        except (TimeoutError, Unavailable):
            return CardRoom()

    def forget(self, server_id: int) -> None:
        self._cached.cache_invalidate(server_id)


def card_room_if_outside(
    interaction: discord.Interaction[Any], room: CardRoom
) -> discord.TextChannel | None:
    """The card room, if there is one and this is neither it nor a thread of it."""
    guild = interaction.client.get_guild(interaction.guild_id) if room.channel_id else None
    here = interaction.channel_id, getattr(interaction.channel, "parent_id", None)
    return guild.get_channel(room.channel_id) if guild and room.channel_id not in here else None
