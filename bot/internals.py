"""The few things for which discord.py has no public call.

No other module touches its private parts. They can change in a minor release, so check these
before widening its version range in pyproject.toml.
"""

from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands

ENTRY_POINT = 4  # the type of the command that launches an Activity


@dataclass(frozen=True, slots=True)
class Gateway:
    shards: int  # as Discord recommends
    logins_left: int
    more_logins_in: float  # seconds


async def try_gateway(client: discord.Client) -> Gateway:
    """Open and close a connection to the gateway, which uses up no login."""
    shards, url, logins = await client.http.get_bot_gateway()
    socket = await client.http.ws_connect(url)
    await socket.close()
    return Gateway(shards, logins["remaining"], logins["reset_after"] / 1000)


async def sync_beside_activity(tree: app_commands.CommandTree[Any]) -> None:
    """Like `tree.sync()`, but it keeps the command of an Activity, which Discord insists on."""
    assert tree.translator
    http, application_id = tree.client.http, tree.client.application_id
    ours = [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]
    existing = await http.get_global_commands(application_id)
    kept = [each for each in existing if each["type"] == ENTRY_POINT]
    await http.bulk_upsert_global_commands(application_id, ours + kept)


async def remove_role(
    client: discord.Client, role: discord.Role, user_id: int, reason: str
) -> None:
    """Needs only the member's id. The public call would have to fetch them first."""
    await client.http.remove_role(role.guild.id, user_id, role.id, reason=reason)
