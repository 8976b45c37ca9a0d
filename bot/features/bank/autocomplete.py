"""Suggesting wagers while one is being typed into a command."""

import asyncio

from discord.app_commands import Choice

from bot.features.bank import wagers
from bot.framework.features import FeatureBot
from bot.framework.languages import speaking
from bot.framework.responder import DEFER_AFTER, Responder
from bot.framework.router import Interaction
from core.economy import bank
from core.errors import Refusal, Unavailable


async def suggest_wagers(interaction: Interaction, typed: str) -> list[Choice[str]]:
    bot: FeatureBot = interaction.client
    caller = Responder(interaction).caller
    try:
        with bot.router.backlog.admit(caller.id):
            # Suggestions cannot be deferred, so none is better than late ones.
            funds = await asyncio.wait_for(bank.funds(bot.app, caller), DEFER_AFTER)
    except (Refusal, Unavailable, TimeoutError):
        return []
    with speaking(interaction.locale):
        return [Choice(name=name, value=value) for name, value in wagers.suggestions(funds, typed)]
