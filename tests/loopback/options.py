"""A typed command, filled in from the definition that the bot synced."""

from tests.loopback import payloads

USER, CHANNEL, ROLE = 6, 7, 8


def command_data(caller, name, values, *, is_typing=False):
    first, *subcommands = name.split()
    definition = _named(caller.discord.offered(caller.place), first)
    data = {key: definition[key] for key in ("id", "name", "guild_id") if key in definition}
    data |= {"type": 1, "options": [], "resolved": {}}

    options = data["options"]
    for word in subcommands:
        definition = _named(definition.get("options", []), word)
        options.append({"name": word, "type": definition["type"], "options": []})
        options = options[0]["options"]

    for option, value in values.items():
        kind = _named(definition.get("options", []), option)["type"]
        if kind in (USER, CHANNEL, ROLE):
            value = _resolve(caller, kind, value, data["resolved"])
        options.append({"name": option, "type": kind, "value": value})
    if is_typing:
        options[-1]["focused"] = True
    return data


def _named(definitions, name):
    found = next((each for each in definitions if each["name"] == name), None)
    assert found, f"{name!r} has not been synced here"
    return found


def _resolve(caller, kind, value, resolved):
    """Describe the user, channel or role in `resolved`, and return its id."""
    guild = caller.discord.guilds.get(caller.place.guild_id)
    if kind == ROLE:
        found = {"roles": payloads.role(value)}
    elif kind == CHANNEL:
        rights = {"permissions": str(guild.permissions(caller.id, value))}
        found = {"channels": payloads.channel(value, guild) | rights}
    else:
        found = {"users": payloads.user(value.id, value.name) | {"bot": value.is_bot}}
        if guild and guild.has_member(value.id):
            rights = {"permissions": str(guild.permissions(value.id, caller.place))}
            found["members"] = payloads.member(guild, value.id, value.nick) | rights
    key = str(value.channel_id if kind == CHANNEL else value.id)
    for group, description in found.items():
        resolved.setdefault(group, {})[key] = description
    return key
