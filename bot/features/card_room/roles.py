"""Which roles can be a prize, and who may make one so."""

from collections.abc import Iterable

import discord
from discord.abc import GuildChannel

from bot.features.card_room import refusals
from core.errors import Refusal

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


def objection(role: discord.Role, channels: Iterable[GuildChannel]) -> Refusal | None:
    """Why nobody should win this role, counting what it is allowed in any channel."""
    if role.is_default() or role.managed:
        return refusals.RoleNotGivable()
    allowed = role.permissions
    for channel in channels:
        allowed |= channel.overwrites_for(role).pair()[0]
    # Servers start out letting everyone do this, and then it is nothing to win.
    pings = allowed.mention_everyone and not role.guild.default_role.permissions.mention_everyone
    return refusals.RoleModerates() if pings or (allowed & MODERATING).value else None


def can_give(member: discord.Member, role: discord.Role) -> bool:
    """Manage Roles counts only for the whole server: in a channel, it means something else."""
    is_owner = member.id == member.guild.owner_id
    return is_owner or (member.guild_permissions.manage_roles and member.top_role > role)
