"""Posting news in the card room, once.

A try may have worked without our hearing of it. For a few minutes its nonce keeps Discord from
posting the next try too. After that the channel's history has to show that it did not work.
"""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable
from datetime import UTC, datetime
from typing import TypeVar

import discord

from bot.features.card_room import announcements
from bot.framework import render
from bot.framework.features import FeatureBot
from bot.framework.languages import speaking
from bot.framework.responder import DELIVERY_ERRORS
from core.card_room import announcing
from core.card_room.announcing import Claim
from core.card_room.turns import TURN
from core.runtime.app import App

log = logging.getLogger(__name__)

T = TypeVar("T")

TIME_ALLOWED = TURN - 5  # seconds, so that we stop waiting for one try before the next is due
NONCE_LIFE = 90  # seconds that we count on
CLOCK_ERROR = 60  # seconds by which ours may be ahead of Discord's
SEARCHED = 300  # messages


async def in_time(requests: Awaitable[T]) -> T:
    """Stop waiting, but cancel nothing: discord.py would never end a global rate limit."""
    return await asyncio.wait_for(asyncio.shield(requests), TIME_ALLOWED)


async def announce(bot: FeatureBot, name: str, app: App, guild_id: int) -> None:
    claim = await announcing.claim(app, name, guild_id)
    if not claim:
        return
    try:
        await in_time(_post(bot, claim))
    except (discord.Forbidden, discord.NotFound) as error:
        log.info("The card room of server %d refused a post: %s", guild_id, error)
    except DELIVERY_ERRORS as error:
        log.warning("A post for server %d is held up: %r", guild_id, error)
        return
    await announcing.mark_done(app, claim)


async def _post(bot: FeatureBot, claim: Claim) -> None:
    guild = bot.get_guild(claim.guild_id)
    if not guild or guild.unavailable:  # It is another process's, or has yet to arrive.
        guild = await bot.fetch_guild(claim.guild_id, with_counts=False)
    with speaking(claim.language or guild.preferred_locale):
        screen = announcements.screen(bot.features, claim.news)
    if claim.tried_for > NONCE_LIFE:
        me = await guild.fetch_member(bot.user.id if bot.user else 0)
        if await _may_be_posted(me, claim, f"**{screen.title}**"):
            return
    channel = bot.get_partial_messageable(claim.channel_id, guild_id=guild.id)
    subject = f"{claim.name} {claim.guild_id} {claim.news.period}"
    nonce = hashlib.sha256(subject.encode()).hexdigest()[:24]
    await channel.send(nonce=nonce, **render.channel_message(screen))


async def _may_be_posted(me: discord.Member, claim: Claim, heading: str) -> bool:
    """Where the bot may not read the history, a post is lost rather than repeated."""
    channel = await me.guild.fetch_channel(claim.channel_id)
    is_readable = channel.permissions_for(me).read_message_history
    if not is_readable or not isinstance(channel, discord.TextChannel):
        return True
    since = datetime.fromtimestamp(claim.tried_at - CLOCK_ERROR, UTC)
    async for message in channel.history(after=since, limit=SEARCHED):
        if message.author.id == me.id and _text(message).startswith(heading):
            return True
    return False


def _text(message: discord.Message) -> str:
    frames = (each for each in message.components if isinstance(each, discord.Container))
    parts = (part for frame in frames for part in frame.children)
    return "".join(part.content for part in parts if isinstance(part, discord.TextDisplay))
