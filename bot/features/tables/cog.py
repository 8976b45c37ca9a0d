"""/table and its buttons."""

import asyncio
from contextlib import suppress

from discord import app_commands

from bot.features.bank import wagers
from bot.features.tables import actions, refusals, screens
from bot.features.tables.messages import TableMessages
from bot.framework.cog import FeatureBot, FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.translation import N_, _
from core.economy import bank
from core.errors import Unavailable
from core.modes import tables
from core.money import BadWager, dollars
from core.twentyone import Move

FUNDS_WAIT = 0.3  # seconds to wait for the bankroll: a prompt cannot follow a deferral


def _place_for_table(interaction: Interaction) -> tuple[int, int]:
    """The server and channel. The bot must be able to edit the message when nobody presses."""
    guild_id, channel_id = interaction.guild_id, interaction.channel_id
    if not guild_id or not channel_id:
        raise refusals.NeedsServer
    if not (interaction.is_guild_integration() or interaction.client.get_guild(guild_id)):
        raise refusals.BotNotInServer
    if not interaction.app_permissions.view_channel:
        raise refusals.ChannelNotVisible
    return guild_id, channel_id


class Tables(FeatureCog):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot)
        self.messages = TableMessages(bot)

    async def start_up(self) -> None:
        await self.messages.start()

    async def cog_unload(self) -> None:
        await self.messages.stop()

    @app_commands.command(
        description=N_("Open a Game of 21 for up to seven players against one dealer")
    )
    async def table(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._host)

    @on_press
    async def ask_join(self, responder: Responder, action: actions.AskJoin) -> Answer:
        funds = None
        with suppress(TimeoutError, Unavailable):
            funds = await asyncio.wait_for(bank.funds(self.app, responder.caller), FUNDS_WAIT)
        return wagers.prompt(_("Join the table"), actions.TypedJoin(action.game), funds)

    @on_press
    async def rebuy(self, responder: Responder, action: actions.TableRebuy) -> Answer:
        funds = await bank.rebuy(self.app, responder.caller)
        return screens.wager_picker(funds, wagers.rebought(funds), action.game)

    @on_press
    async def join(self, responder: Responder, action: actions.TypedJoin | actions.Join) -> Answer:
        wager = dollars(action.cents) if isinstance(action, actions.Join) else responder.typed
        try:
            state = await tables.join(self.app, responder.caller, action.game, wager)
        except BadWager as why:
            funds = await bank.funds(self.app, responder.caller)
            return screens.wager_picker(
                funds, wagers.refused(why), action.game
            ).as_private_message()
        pressed = responder.interaction.message
        if pressed and not pressed.flags.ephemeral:
            await self.messages.reply(responder, state)
        else:  # from the private wager buttons
            await responder.reply(screens.seated())
            await self.messages.redraw(state)
        return None

    @on_press
    async def leave(self, responder: Responder, action: actions.Leave) -> None:
        await self.messages.reply(
            responder, await tables.leave(self.app, responder.caller, action.game)
        )

    @on_press
    async def deal(self, responder: Responder, action: actions.DealTable) -> None:
        await self.messages.reply(
            responder, await tables.deal(self.app, responder.caller, action.game)
        )

    @on_press
    async def move(
        self, responder: Responder, action: actions.TableHit | actions.TableHold
    ) -> None:
        move = Move.HIT if isinstance(action, actions.TableHit) else Move.HOLD
        ply = next(
            (each.ply for each in responder.message_actions if isinstance(each, actions.DrawnAt)), 0
        )
        await self.messages.reply(
            responder, await tables.play(self.app, responder.caller, action.game, ply, move)
        )

    @on_press
    async def play_again(self, responder: Responder, action: actions.NextRound) -> None:
        await self.messages.reply(
            responder, await tables.play_again(self.app, responder.caller, action.game)
        )

    async def _host(self, responder: Responder) -> None:
        responder.require_card_room()
        guild_id, channel_id = _place_for_table(responder.interaction)
        state = await tables.host(self.app, responder.caller, guild_id, channel_id)
        # A table moves to a new message only when its own is gone.
        if await self.messages.redraw(state):
            await responder.reply(screens.already_seated(state))
            return
        await self.messages.reply(responder, state, is_new=True)
