"""Which roles can be a prize, and moving the prize to the winners.

Any process may do the move, so it fetches the server from Discord and does not use the cache.
"""

import logging
from collections.abc import Iterable
from contextlib import suppress

import discord
from discord.abc import GuildChannel

from bot import internals
from bot.features.card_room.posts import in_time
from bot.framework.responder import DELIVERY_ERRORS
from core.card_room import prizes
from core.card_room.schema import Award, Stage
from core.errors import Refusal
from core.runtime.app import App
from core.translation import N_

log = logging.getLogger(__name__)

MODERATING = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
)

REASON = "Weekly league"  # for Discord's audit log


class CannotGiveRole(Refusal):
    _sentence = N_(
        "To make a role the prize, you need Manage Roles and a role that ranks above it."
    )


class RoleNotGivable(Refusal):
    _sentence = N_(
        "The prize cannot be the role that everyone has, or one that an integration manages."
    )


class RoleModerates(Refusal):
    _sentence = N_("The prize cannot be a role with a moderating permission, even in one channel.")


def objection(role: discord.Role, channels: Iterable[GuildChannel]) -> Refusal | None:
    """Why this role cannot be a prize, or None. Its permissions in every channel count."""
    if role.is_default() or role.managed:
        return RoleNotGivable()
    allowed = role.permissions
    for channel in channels:
        allowed |= channel.overwrites_for(role).pair()[0]
    # By default everyone may mention @everyone, and then the role grants nothing extra.
    pings = allowed.mention_everyone and not role.guild.default_role.permissions.mention_everyone
    return RoleModerates() if pings or (allowed & MODERATING).value else None


def can_give(member: discord.Member, role: discord.Role) -> bool:
    """Only server-wide Manage Roles counts: in a channel, the permission means something else."""
    is_owner = member.id == member.guild.owner_id
    return is_owner or (member.guild_permissions.manage_roles and member.top_role > role)


async def move_prize(client: discord.Client, app: App, guild_id: int) -> None:
    changes = await prizes.claim(app, guild_id)
    if not changes:
        return

    async def make_changes() -> list[bool]:
        taken = [await _take(client, app, award) for award in changes.take]
        return [*taken, await _give_all(client, app, changes.give)] if changes.give else taken

    try:
        done = await in_time(make_changes())
    except (discord.Forbidden, discord.NotFound):
        done = [False]
    except DELIVERY_ERRORS as error:
        log.warning("The prize of server %d is held up: %r", guild_id, error)
        return
    if not all(done):
        log.info("The prize of server %d cannot be moved. /server show says why", guild_id)
    await prizes.end_lease(app, guild_id, is_stuck=not all(done))


async def _take(client: discord.Client, app: App, award: Award) -> bool:
    try:
        with suppress(discord.NotFound):  # The member or the role is gone.
            await internals.remove_role(
                client, award.guild_id, award.user_id, award.role_id, REASON
            )
    except discord.Forbidden:
        return False
    await prizes.drop(app, award)
    return True


async def _give_all(client: discord.Client, app: App, awards: list[Award]) -> bool:
    guild = await client.fetch_guild(awards[0].guild_id, with_counts=False)
    role = guild.get_role(awards[0].role_id)
    if not role or objection(role, await guild.fetch_channels()):
        for award in awards:
            if award.may_be_held:  # Even a repeat winner loses a role that is no longer allowed.
                await _take(client, app, award)
        return False
    for award in awards:
        try:
            await _give(app, award, role, await guild.fetch_member(award.user_id))
        except discord.NotFound:
            await prizes.drop(app, award)
    return True


async def _give(app: App, award: Award, role: discord.Role, member: discord.Member) -> None:
    if member.get_role(role.id) and not award.may_be_held:
        await prizes.drop(app, award)  # Someone else gave it, so it is not ours to take back.
        return
    await prizes.advance(app, award, Stage.GIVING)
    await member.add_roles(role, reason=REASON)
    await prizes.advance(app, award, Stage.GIVEN)
