"""Settings in Discord's developer portal that get in the bot's way."""

import discord

from core.errors import SetupError


def check_portal(application: discord.AppInfo) -> list[str]:
    """What keeps some people from the bot, with the remedies. SetupError if it keeps everyone."""
    portal = f"https://discord.com/developers/applications/{application.id}"
    if application.interactions_endpoint_url:
        raise SetupError(
            "The application has an Interactions Endpoint URL, so Discord sends every command "
            f"there and none to the bot. Empty that field at {portal}/information"
        )
    in_servers, for_users = (
        application.guild_integration_config,
        application.user_integration_config,
    )
    obstacles = [
        (
            application.bot_require_code_grant,
            f"The invite link will fail. Turn off Requires OAuth2 Code Grant at {portal}/bot",
        ),
        (
            not application.bot_public,
            f"Only you can invite the bot. To let others, turn on Public Bot at {portal}/bot",
        ),
        (
            for_users and not in_servers,
            f"The bot cannot be added to a server. Tick Guild Install at {portal}/installation",
        ),
        (
            in_servers and not for_users,
            "Players cannot take the games to other servers and DMs. "
            f"To let them, tick User Install at {portal}/installation",
        ),
    ]
    return [remedy for is_there, remedy in obstacles if is_there]
