"""/leaderboard and /profile."""

from typing import Literal

import discord
from discord import app_commands

from bot.cogs.call import Call
from bot.cogs.desk import Answer, DeskCog, Interaction, on_press
from bot.screens import actions, notices
from bot.screens.leaderboards import leaderboard as board_screen
from bot.screens.profiles import profile as profile_screen
from bot.screens.screen import Screen
from core.services import accounts, daily, leaderboards, profiles
from core.services.terms import Board

LAST_PAGE = 1_000_000


class Rankings(DeskCog):
    @app_commands.command()
    @app_commands.describe(board="What to rank by", scope="This server, or everyone")
    async def leaderboard(
        self,
        interaction: Interaction,
        board: Literal["bankroll", "streak", "solitaire", "skill", "daily"] = "bankroll",
        scope: Literal["server", "global"] = "server",
    ) -> None:
        """See who is ahead"""
        is_global = scope == "global"
        await self.answer(interaction, lambda call: self._board(call, Board(board), is_global, 0))

    @app_commands.command()
    @app_commands.describe(user="Whose record to show. Your own, if left out")
    async def profile(self, interaction: Interaction, user: discord.User | None = None) -> None:
        """See a player's record and ranks"""
        await self.show_profile(interaction, user or interaction.user)

    async def show_profile(
        self, interaction: Interaction, user: discord.Member | discord.User
    ) -> None:
        await self.answer(interaction, lambda call: self._profile(call, user))

    @on_press
    async def turn(self, call: Call, action: actions.BoardPage) -> Answer:
        if action.board not in list(Board) or action.page > LAST_PAGE:
            return notices.notice(notices.UNKNOWN)
        screen = await self._board(call, Board(action.board), action.is_global, action.page)
        return screen if action.viewer == call.caller.id else screen.aside()

    async def _board(self, call: Call, board: Board, is_global: bool, page: int) -> Screen:
        caller = call.caller
        await accounts.notice_name(self.app, caller)
        shown = await leaderboards.leaderboard(self.app, caller, board, is_global, page)
        par = await daily.par(self.app, caller, shown.day) if board is Board.DAILY else None
        return board_screen(shown, caller.id, bool(caller.guild_id), par)

    async def _profile(self, call: Call, user: discord.Member | discord.User) -> Screen:
        await accounts.notice_name(self.app, call.caller)
        found = await profiles.profile(self.app, user.id, call.caller.guild_id)
        return profile_screen(user.display_name, found)
