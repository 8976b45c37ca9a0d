"""The card room's announcements, and posting each of them only once.

A post can succeed even though its response is lost. For a few minutes its nonce makes Discord
ignore a retry. After that, we retry only if the channel's history shows that the post is missing.
"""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable
from datetime import UTC, datetime
from typing import TypeVar

import discord

from bot.features.help import Start
from bot.features.rankings import ShowLeaderboard
from bot.framework import markup, render
from bot.framework.features import FeatureBot, Features
from bot.framework.languages import speaking
from bot.framework.markup import lines, small
from bot.framework.presenters import name_of
from bot.framework.responder import DELIVERY_ERRORS
from bot.framework.screen import BLUE, Button, Screen
from core.card_room import news
from core.card_room.leases import LEASE
from core.card_room.news import Claim, DayNews, News, SeasonNews, WeekNews
from core.days import date_of
from core.rankings.standings import Standing
from core.runtime.app import App
from core.translation import _, ngettext

log = logging.getLogger(__name__)

T = TypeVar("T")

TIME_ALLOWED = LEASE - 5  # seconds, so that we give up on an attempt before its lease ends
NONCE_LIFE = 90  # seconds for which we trust Discord to remember a nonce
CLOCK_ERROR = 60  # seconds by which our clock may be ahead of Discord's
MESSAGES_SEARCHED = 300  # messages of history to look through

WINNERS_NAMED = 10


# Posting


async def announce(bot: FeatureBot, name: str, app: App, guild_id: int) -> None:
    claim = await news.claim(app, name, guild_id)
    if not claim:
        return
    try:
        await in_time(_post(bot, claim))
    except (discord.Forbidden, discord.NotFound) as error:
        log.info("The card room of server %d refused a post: %s", guild_id, error)
    except DELIVERY_ERRORS as error:
        log.warning("A post for server %d is held up: %r", guild_id, error)
        return
    await news.mark_done(app, claim)


async def in_time(requests: Awaitable[T]) -> T:
    """Time out without cancelling, which could leave discord.py stuck in a global rate limit."""
    return await asyncio.wait_for(asyncio.shield(requests), TIME_ALLOWED)


async def _post(bot: FeatureBot, claim: Claim) -> None:
    guild = bot.get_guild(claim.guild_id)
    if not guild or guild.unavailable:  # It is on another process's shard, or not loaded yet.
        guild = await bot.fetch_guild(claim.guild_id, with_counts=False)
    with speaking(claim.language or guild.preferred_locale):
        screen = news_screen(bot.features, claim.news)
    if claim.tried_for > NONCE_LIFE:
        me = await guild.fetch_member(bot.user.id if bot.user else 0)
        if await _may_be_posted(me, claim, f"**{screen.title}**"):
            return
    channel = bot.get_partial_messageable(claim.channel_id, guild_id=guild.id)
    subject = f"{claim.name} {claim.guild_id} {claim.news.period}"
    nonce = hashlib.sha256(subject.encode()).hexdigest()[:24]
    await channel.send(nonce=nonce, **render.channel_message(screen))


async def _may_be_posted(me: discord.Member, claim: Claim, heading: str) -> bool:
    """True if the bot cannot read the history: losing a post is better than repeating it."""
    channel = await me.guild.fetch_channel(claim.channel_id)
    is_readable = channel.permissions_for(me).read_message_history
    if not is_readable or not isinstance(channel, discord.TextChannel):
        return True
    since = datetime.fromtimestamp(claim.tried_at - CLOCK_ERROR, UTC)
    async for message in channel.history(after=since, limit=MESSAGES_SEARCHED):
        if message.author.id == me.id and _message_text(message).startswith(heading):
            return True
    return False


def _message_text(message: discord.Message) -> str:
    frames = (each for each in message.components if isinstance(each, discord.Container))
    parts = (part for frame in frames for part in frame.children)
    return "".join(part.content for part in parts if isinstance(part, discord.TextDisplay))


# Screens


def news_screen(features: Features, news: News) -> Screen:
    if isinstance(news, DayNews):
        return _day_screen(features, news)
    return (
        _week_screen(features, news)
        if isinstance(news, WeekNews)
        else _season_screen(features, news)
    )


def _day_screen(features: Features, news: DayNews) -> Screen:
    text = lines(
        *_leaderboard_rows(features, "daily", news.leaders),
        None if news.par is None else _("Par: the coach scored **{par}**.", par=news.par),
        "",
        _("**The whole week**") if news.ends_week else _("**The week so far**"),
        *_leaderboard_rows(features, "weekly", news.week),
        small(_("Your best five daily scores from Monday to Sunday count.")),
    )
    title = _("Daily results · {date}", date=markup.day(date_of(news.period)))
    return Screen(text, [[_daily_button(), _leaderboard_button("weekly")]], title=title)


def _week_screen(features: Features, news: WeekNews) -> Screen:
    names = [name_of(winner) for winner in news.winners[:WINNERS_NAMED]]
    text = lines(
        ngettext(
            "**{names}** wins the week with {points}.",
            "**{names}** share the week with {points}.",
            len(news.winners),
            names=", ".join(names) + ("…" if len(news.winners) > len(names) else ""),
            points=markup.points(news.winners[0].value),
        ),
        *_leaderboard_rows(features, "weekly", news.leaders),
        small(_("A new week has begun.")),
    )
    title = _("Weekly league · week of {date}", date=markup.day(date_of(news.period)))
    return Screen(text, [[_daily_button()]], title=title)


def _season_screen(features: Features, news: SeasonNews) -> Screen:
    text = lines(
        _("The season ended {when}. Its leaders:", when=markup.countdown(news.ended_at)),
        *_leaderboard_rows(features, "bankroll", news.leaders),
        small(_("Every bankroll here is back at the start.")),
    )
    play = Button(_("Play 21"), Start("21"), BLUE)
    return Screen(text, [[play, _leaderboard_button("bankroll")]], title=_("Season results"))


def _leaderboard_rows(features: Features, leaderboard: str, standings: list[Standing]) -> list[str]:
    return features.leaderboards[leaderboard].rows(standings)


def _daily_button() -> Button:
    return Button(_("Play today's deal"), Start("daily"), BLUE)


def _leaderboard_button(name: str) -> Button:
    return Button(_("Leaderboard"), ShowLeaderboard(0, name, False, 0))
