"""/duel and its buttons. The Solitaire cog handles the moves."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.features.duel import screens
from bot.features.duel.board import DuelPresenter
from bot.features.duel.notices import Notices
from bot.features.fairness import proof_screen
from bot.features.rivals.screens import choices
from bot.features.solitaire.screens import GiveUp, Place
from bot.framework.features import FeatureBot, FeatureCog
from bot.framework.live import Address, LiveMessages
from bot.framework.responder import Responder, storable
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import Button, Screen
from core.errors import Refusal, Unavailable
from core.modes import duel, rivals, solitaire
from core.modes.duel import DuelState
from core.modes.duel.use_cases import NotYourDuel, TooManyDuels
from core.translation import N_, _


class NobodyHere(Refusal):
    _sentence = N_("Nobody else can see this chat. Start a duel in a server or a group DM.")


class DuelMessages(LiveMessages[DuelState]):
    """A duel does not depend on its message: it can be played and finished without one."""

    async def look(self, subject: int) -> DuelState:
        return await duel.look(self.app, subject)

    def address(self, state: DuelState) -> Address:
        return Address(state.id, state.version, state.guild_id, state.channel_id, state.message_id)

    def screen(self, state: DuelState) -> Screen:
        return screens.duel(state)

    async def move(self, state: DuelState, channel_id: int, message_id: int) -> DuelState:
        return await duel.show_in(self.app, state.id, channel_id, message_id)


class DuelsCog(FeatureCog):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot)
        self.messages = DuelMessages(bot, "duel")
        self.notices = Notices(self.messages)

    async def start_up(self) -> None:
        self.bot.scheduler.listen(duel.DUE, self._on_change)
        # The last process may have stopped between a commit and its edit.
        for duel_id in await duel.just_ended(self.app):
            self.messages.redraw_soon(duel_id)

    async def cog_unload(self) -> None:
        await self.messages.stop()
        await self.notices.stop()

    @FeatureCog.listener()
    async def on_ready(self) -> None:
        """The last process may have stopped between a commit and its notice."""
        with suppress(Unavailable):
            for duel_id, guild_id in await duel.untold(self.app):
                if guild_id and self.bot.get_guild(guild_id):
                    self.notices.send_soon(duel_id)

    @FeatureCog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """The move that ends a duel may be the only way to tell the opponent."""
        data: Mapping[str, Any] = interaction.data or {}
        if data.get("custom_id", "").startswith((Place.code, GiveUp.code)):
            self.notices.remember(interaction)

    @FeatureCog.listener()
    async def on_board_ended(self, shown: solitaire.Layout) -> None:
        """The move made the duel's timer due. Any process may run that, but ours has the press."""
        if shown.kind == duel.MODE.kind:
            self.bot.scheduler.wake(duel.DUE)
            with suppress(Unavailable, Refusal):
                duel_id = await duel.of_game(self.app, shown.game_id)
                self._tell(await duel.up_to_date(self.app, duel_id))

    @app_commands.command(
        name="duel", description=N_("Challenge someone to Solitaire on the same cards")
    )
    @app_commands.describe(opponent=N_("Whom to challenge. Anyone may accept, if left out"))
    async def duel_command(
        self, interaction: Interaction, opponent: discord.User | None = None
    ) -> None:
        await self.answer(interaction, partial(self._challenge, opponent))

    @on_press
    async def challenge_anyone(
        self, responder: Responder, action: screens.ChallengeAnyone
    ) -> Answer:
        return await self._challenge(None, responder)

    @on_press
    async def open_another(
        self, responder: Responder, action: screens.Accept | screens.Rematch
    ) -> Answer:
        caller = responder.caller
        try:
            if isinstance(action, screens.Accept):
                state = await duel.accept(self.app, caller, action.duel)
            else:
                channel_id = await self._challenge_channel(responder)
                has_bot = self._has_bot(responder.interaction)
                state = await duel.rematch(
                    self.app, caller, action.duel, channel_id, has_bot=has_bot
                )
        except TooManyDuels as refusal:
            return await self._list_duels(responder, str(refusal))
        if state.id == action.duel:
            await self._show(responder, state)
        elif state.is_new:
            await self._post_challenge(responder, state)
        else:  # Both asked for a rematch, so it has started in the opponent's message.
            await responder.reply(screens.private_copy(state).as_new_message())
            self._tell(state, responder)
            await self.messages.redraw(state)
        return None

    @on_press
    async def cancel(self, responder: Responder, action: screens.Cancel) -> None:
        await self._show(responder, await duel.cancel(self.app, responder.caller, action.duel))

    @on_press
    async def play(self, responder: Responder, action: screens.Play) -> Answer:
        state = await duel.see(self.app, responder.caller, action.duel)
        if not state.is_open:
            await self._show(responder, state)
            return None
        me = state.player(responder.caller.id)
        if not me or not me.game_id:
            raise NotYourDuel
        shown = await solitaire.look(self.app, responder.caller, me.game_id)
        board = DuelPresenter.screens.board(shown)
        if responder.is_on_private:
            return board
        # Answering in the public message first lets the bot edit it, even as a non-member.
        await self.messages.reply(responder, state)
        return board.as_private_message()

    @on_press
    async def open_duel(self, responder: Responder, action: screens.OpenDuel) -> Answer:
        state = await duel.see(self.app, responder.caller, action.duel)
        me = state.player(responder.caller.id)
        if not (me and me.game_id) or me.is_done:
            return screens.private_copy(state).as_new_message()
        shown = await solitaire.look(self.app, responder.caller, me.game_id)
        return DuelPresenter.screens.board(shown).as_private_message()

    @on_press
    async def show(
        self, responder: Responder, action: screens.ShowDuel | screens.ShowResult
    ) -> None:
        if isinstance(action, screens.ShowDuel):
            duel_id = action.duel
        else:
            duel_id = await duel.of_game(self.app, action.game)
        await self._show(responder, await duel.see(self.app, responder.caller, duel_id))

    @on_press
    async def compare(self, responder: Responder, action: screens.Compare) -> Answer:
        await duel.see(self.app, responder.caller, action.duel)
        state, reviews = await duel.compare(self.app, responder.caller, action.duel)
        return screens.comparison(state, reviews, responder.caller.id)

    @on_press
    async def check_shuffle(self, responder: Responder, action: screens.CheckShuffle) -> Answer:
        state = await duel.see(self.app, responder.caller, action.duel)
        await self._show(responder, state)
        return proof_screen(_("Duel"), state.proof)

    @on_press
    async def list_duels(self, responder: Responder, action: screens.ListDuels) -> Answer:
        return await self._list_duels(responder)

    async def _challenge(self, opponent: discord.User | None, responder: Responder) -> Answer:
        if opponent and opponent.bot:
            return await self._offer_rivals(responder, _("To play a bot, choose a rival."))
        named = (opponent.id, storable(opponent.display_name)) if opponent else None
        try:
            channel_id = await self._challenge_channel(responder)
            has_bot = self._has_bot(responder.interaction)
            state = await duel.challenge(
                self.app, responder.caller, channel_id, named, has_bot=has_bot
            )
        except NobodyHere as refusal:
            return await self._offer_rivals(responder, str(refusal))
        except TooManyDuels as refusal:
            return await self._list_duels(responder, str(refusal))
        await self._post_challenge(responder, state)
        return None

    async def _post_challenge(self, responder: Responder, state: DuelState) -> None:
        await self.messages.reply(responder, state, is_new=True)
        if responder.is_forced_private:
            await duel.withdraw(self.app, state)
        else:
            self._tell(state, responder)

    async def _offer_rivals(self, responder: Responder, reason: str) -> Screen:
        status = await rivals.status_of(self.app, responder.caller)
        return choices(status, reason, Button(_("My duels"), screens.ListDuels()))

    async def _list_duels(self, responder: Responder, reason: str | None = None) -> Screen:
        states = await duel.own_duels(self.app, responder.caller)
        return screens.own_duels(states, responder.caller.id, reason)

    async def _show(self, responder: Responder, state: DuelState) -> None:
        """Show the duel in the pressed message. A private copy never becomes its shared message."""
        if responder.is_on_private:
            await responder.reply(screens.private_copy(state))
            await self.messages.redraw(state)
        else:
            await self.messages.reply(responder, state)
        self._tell(state, responder)

    def _on_change(self, state: DuelState) -> None:
        self.messages.redraw_soon(state.id)
        self._tell(state)

    def _tell(self, state: DuelState, answered: Responder | None = None) -> None:
        """Send the duel's notice, if it has one."""
        if answered and answered.message_id:
            self.notices.remember(answered.interaction)
        if state.notice_for:
            self.notices.send_soon(state.id)

    def _has_bot(self, interaction: Interaction) -> bool:
        """A server can have the commands without the bot, which only the cache of servers shows."""
        return bool(self.bot.get_guild(interaction.guild_id or 0))

    async def _challenge_channel(self, responder: Responder) -> int:
        """The channel for a new challenge. Refuses if a duel cannot be started here."""
        if responder.interaction.context.dm_channel:
            raise NobodyHere
        await responder.require_card_room(self.bot.router.card_rooms)
        assert responder.interaction.channel_id, "Discord names one for every command and press"
        return responder.interaction.channel_id
