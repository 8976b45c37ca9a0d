"""The card room's announcements, and posting each of them only once.

A post can succeed even though its response is lost. So we retry only if the channel's history shows
that the post is missing. Without the history, we retry only while Discord remembers its nonce.
"""

import hashlib
import logging
from datetime import UTC, datetime
from http import HTTPStatus

import discord

from bot.features.help import Start
from bot.features.rankings import ShowLeaderboard
from bot.framework import markup, render
from bot.framework.features import FeatureBot, Features
from bot.framework.languages import languages, speaking
from bot.framework.markup import lines, small
from bot.framework.presenters import name_of
from bot.framework.responder import is_refusal
from bot.framework.screen import BLUE, Button, Screen
from core.card_room import news
from core.card_room.news import Claim, DayNews, News, SeasonNews, WeekNews
from core.days import date_of
from core.translation import _, ngettext

log = logging.getLogger(__name__)

NONCE_LIFE = 90  # seconds for which we trust Discord to remember a nonce
CLOCK_ERROR = 60  # seconds by which our clock may be ahead of Discord's
MESSAGES_SEARCHED = 300  # messages of history to look through

WINNERS_NAMED = 10


# Posting


async def announce(bot: FeatureBot, claim: Claim) -> None:
    try:
        await _post(bot, claim)
    except discord.HTTPException as error:
        # If it is the bot's token that was refused, the post can wait for a new one.
        if not is_refusal(error) or error.status == HTTPStatus.UNAUTHORIZED:
            raise
        log.warning("The card room of server %d refused a post: %s", claim.guild_id, error)
    await news.mark_done(bot.app, claim)


async def _post(bot: FeatureBot, claim: Claim) -> None:
    guild = bot.get_guild(claim.guild_id)
    if not guild or guild.unavailable:  # It is on another process's shard, or not loaded yet.
        guild = await bot.fetch_guild(claim.guild_id, with_counts=False)
    if claim.tried_for:
        me = await guild.fetch_member(bot.user.id if bot.user else 0)
        if await _may_be_posted(me, claim, _headings(bot.features, claim.news)):
            return
    with speaking(claim.language or guild.preferred_locale):
        screen = news_screen(bot.features, claim.news)
    channel = bot.get_partial_messageable(claim.channel_id, guild_id=guild.id)
    subject = f"{claim.name} {claim.guild_id} {claim.news.period}"
    nonce = hashlib.sha256(subject.encode()).hexdigest()[:24]
    await channel.send(nonce=nonce, **render.channel_message(screen))


def _headings(features: Features, news: News) -> tuple[str, ...]:
    """In every language, since the server's may have changed after the first try."""
    headings = []
    for language in languages():
        with speaking(language):
            headings.append(f"**{news_screen(features, news).title}**")
    return tuple(headings)


async def _may_be_posted(me: discord.Member, claim: Claim, headings: tuple[str, ...]) -> bool:
    """True if there is no way to tell: losing a post is better than repeating it."""
    channel = await me.guild.fetch_channel(claim.channel_id)
    is_readable = channel.permissions_for(me).read_message_history
    if not is_readable or not isinstance(channel, discord.TextChannel):
        return claim.tried_for > NONCE_LIFE
    since = datetime.fromtimestamp(claim.tried_at - CLOCK_ERROR, UTC)
    async for message in channel.history(after=since, limit=MESSAGES_SEARCHED):
        if message.author.id == me.id and _message_text(message).startswith(headings):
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
        *features.leaderboards["daily"].leaders(news.leaders),
        None if news.par is None else _("Par: the coach scored **{par}**.", par=news.par),
        "",
        _("**The whole week**") if news.ends_week else _("**The week so far**"),
        *features.leaderboards["weekly"].leaders(news.week),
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
        *features.leaderboards["weekly"].leaders(news.leaders),
        small(_("A new week has begun.")),
    )
    title = _("Weekly league · week of {date}", date=markup.day(date_of(news.period)))
    return Screen(text, [[_daily_button()]], title=title)


def _season_screen(features: Features, news: SeasonNews) -> Screen:
    text = lines(
        _("The season ended {when}. Its leaders:", when=markup.countdown(news.ended_at)),
        *features.leaderboards["bankroll"].leaders(news.leaders),
        small(_("Every bankroll here is back at the start.")),
    )
    play = Button(_("Play 21"), Start("21"), BLUE)
    return Screen(text, [[play, _leaderboard_button("bankroll")]], title=_("Season results"))


def _daily_button() -> Button:
    return Button(_("Play today's deal"), Start("daily"), BLUE)


def _leaderboard_button(name: str) -> Button:
    return Button(_("Leaderboard"), ShowLeaderboard(0, name, False, 0))
