"""The least JSON that discord.py accepts for each kind of object."""

from datetime import UTC, datetime

from discord import Permissions

TOKEN = "loopback.bot-token.that-must-stay-out-of-logs"
APPLICATION_ID = 900_000_000_000_000_001
LONG_AGO = "2025-01-01T00:00:00+00:00"
VIEW_CHANNEL = Permissions.view_channel.flag
OBFUSCATED = 1 << 17  # a channel's flag
USUAL_PERMISSIONS = Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
).value


def user(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION_ID, "Twenty-One") | {"bot": True}


def application():
    return {
        "id": str(APPLICATION_ID),
        "name": "Twenty-One",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "interactions_endpoint_url": None,
        "integration_types_config": {"0": {}, "1": {}},  # servers, and user installs
        "owner": user(1, "host"),
        "verify_key": "",
        "flags": 0,
    }


def role(role):
    return {
        "id": str(role.id),
        "name": role.name,
        "position": role.position,
        "permissions": str(role.permissions),
        "managed": role.managed,
        "colors": {"primary_color": 0},
    }


def member(guild, user_id, nick=None):
    roles = [str(each.id) for each in guild.given.get(user_id, ())]
    return {"nick": nick, "roles": roles, "joined_at": LONG_AGO, "flags": 0}


def channel(place, guild=None):
    data = {"id": str(place.channel_id), "type": place.type}
    if place.is_group:
        return data | {"name": "Friends", "owner_id": "1", "icon": None}
    if not guild:
        return data
    name = guild.channel_names.get(place.channel_id, "cards")
    data |= {"guild_id": str(guild.id), "name": name}
    if place.thread_of:
        state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": LONG_AGO}
        counts = {"message_count": 0, "member_count": 1}
        parent = {"parent_id": str(place.thread_of), "owner_id": "1"}
        return data | counts | parent | {"thread_metadata": state}
    allow, deny = guild.overwrites.get(place.channel_id, (0, 0))
    overwrite = {"id": BOT["id"], "type": 1, "allow": str(allow), "deny": str(deny)}
    for_roles = [
        {"id": str(role_id), "type": 0, "allow": str(allowed), "deny": "0"}
        for role_id, allowed in guild.role_overwrites.get(place.channel_id, {}).items()
    ]
    return data | {"position": 0, "permission_overwrites": [overwrite, *for_roles]}


def gateway_channel(place, guild):
    """One that the bot cannot view loses its name and its real overwrites."""
    data = channel(place, guild)
    if guild.bot_can_view(place):
        return data
    closed = {"id": str(guild.id), "type": 0, "allow": "0", "deny": str(VIEW_CHANNEL)}
    return data | {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": [closed]}


def guild(guild):
    return {
        "id": str(guild.id),
        "name": guild.name,
        "owner_id": str(guild.owner_id),
        "preferred_locale": guild.locale,
        "unavailable": False,
        "member_count": 1,
        "roles": [role(each) for each in guild.roles.values()],
        "channels": [gateway_channel(each, guild) for each in guild.channels.values()],
        "members": [member(guild, APPLICATION_ID) | {"user": BOT}],
    }


def blank_message(clock, place, flags):
    return {
        "id": str(clock.snowflake()),
        "channel_id": str(place.channel_id),
        "author": BOT,
        "type": 20,
        "flags": flags,
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "timestamp": datetime.fromtimestamp(clock.now(), UTC).isoformat(),
        "edited_timestamp": None,
    }


def attachment(attachment_id, filename, size, description):
    url = f"attachment://{filename}"
    named = {"id": str(attachment_id), "filename": filename, "description": description}
    return named | {"size": size, "url": url, "proxy_url": url}


def interaction(interaction, kind, data, person, guild):
    place = interaction.place
    owner = {"1": str(person.id)} if place.is_user_install else {"0": str(place.guild_id or 0)}
    payload = {
        "id": str(interaction.id),
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "data": data,
        "token": interaction.token,
        "version": 1,
        "locale": person.locale,
        "channel": channel(place, guild),
        "channel_id": str(place.channel_id),
        "app_permissions": str(interaction.app_permissions),
        "attachment_size_limit": 10 * 1024 * 1024,
        "authorizing_integration_owners": owner,
    }
    if interaction.source:
        payload["message"] = interaction.source.data
    who = user(person.id, person.name)
    if not guild:
        return payload | {"context": 1 if place.has_bot else 2, "user": who}
    rights = {"user": who, "permissions": str(guild.permissions(person.id, place))}
    return payload | {
        "context": 0,
        "guild_id": str(guild.id),
        "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
        "guild_locale": guild.locale,
        "member": member(guild, person.id, person.nick) | rights,
    }
