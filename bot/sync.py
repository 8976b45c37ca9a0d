"""Telling Discord about the commands, so that each appears once."""

import logging
from typing import Any

import discord
from discord import app_commands

from core.errors import SetupError
from core.runtime import installation
from core.runtime.app import App
from core.storage.engine import exclusive

log = logging.getLogger(__name__)

ENTRY_POINT = 4  # the type of the command that launches an Activity
ENTRY_POINT_DROPPED = 50240

# Viewing a channel is all it takes to keep a table's message up to date.
PERMISSIONS = discord.Permissions(view_channel=True)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


async def sync_commands(
    tree: app_commands.CommandTree[Any], app: App, guild_id: int | None
) -> None:
    """Put the commands in the test server or else globally, and take them from everywhere else."""
    http, application_id = tree.client.http, tree.client.application_id
    async with exclusive(app.database.reader):
        last = await installation.command_guild(app)
        if last and last != guild_id:
            try:
                await http.bulk_upsert_guild_commands(application_id, last, [])
            except (discord.Forbidden, discord.NotFound):
                log.info("The bot has left its old test server %d", last)
        # Stored first, so that a crash just after the sync cannot leave commands forgotten there.
        await installation.set_command_guild(app, guild_id)
        if not guild_id:
            await _set_global_commands(tree.client, await _definitions(tree))
            return
        guild = discord.Object(guild_id)
        tree.copy_global_to(guild=guild)
        try:
            await tree.sync(guild=guild)
        except (discord.Forbidden, discord.NotFound):
            raise SetupError(
                f"The bot is not in the server that TEST_GUILD_ID names ({guild_id}). "
                f"Unset it, or invite the bot there first: {invite_link(application_id)}"
            ) from None
        await _set_global_commands(tree.client, [])


async def _definitions(tree: app_commands.CommandTree[Any]) -> list[Any]:
    if translator := tree.translator:
        return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    return [each.to_dict(tree) for each in tree.get_commands()]


async def _set_global_commands(client: Any, definitions: list[Any]) -> None:
    """Like `tree.sync`, which fails for an application that has an Activity."""
    http, application_id = client.http, client.application_id
    try:
        await http.bulk_upsert_global_commands(application_id, definitions)
    except discord.HTTPException as error:
        if error.code != ENTRY_POINT_DROPPED:
            raise
        log.info("The application has an Activity, whose command stays beside the bot's")
        existing = await http.get_global_commands(application_id)
        kept = [each for each in existing if each["type"] == ENTRY_POINT]
        await http.bulk_upsert_global_commands(application_id, definitions + kept)
