"""/solitaire, and the buttons of every mode that is played on a board."""

from discord import app_commands

from bot.features.solitaire import screens
from bot.features.solitaire.pages import SolitaireHelp
from bot.framework.features import FeatureCog
from bot.framework.responder import Responder
from bot.framework.router import Answer, Interaction, on_press
from bot.framework.screen import Screen, home_button
from core.modes import solitaire
from core.translation import N_


class SolitaireCog(FeatureCog):
    is_solo_game = True

    @app_commands.command(
        name="solitaire", description=N_("Play Blackjack Solitaire, or go back to your open game")
    )
    async def solitaire_command(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._deal)

    @on_press
    async def play_again(self, responder: Responder, action: screens.DealSolitaire) -> Answer:
        return await self._deal(responder)

    @on_press
    async def place(self, responder: Responder, action: screens.Place) -> Answer:
        shown = await solitaire.place(
            self.app, responder.caller, action.game, action.ply, action.slot
        )
        return await self._after_move(responder, shown)

    @on_press
    async def hint(
        self, responder: Responder, action: screens.SolitaireHint | screens.ExplainHint
    ) -> Answer:
        shown, advice = await solitaire.hint(self.app, responder.caller, action.game, action.ply)
        in_full = isinstance(action, screens.ExplainHint)
        return screens.screens_for(self.features, shown).board(shown, advice, in_full=in_full)

    @on_press
    async def ask_give_up(self, responder: Responder, action: screens.AskGiveUp) -> Answer:
        shown = await solitaire.look(self.app, responder.caller, action.game, action.ply)
        if shown.note:
            return await self._board(responder, shown)
        return screens.screens_for(self.features, shown).confirm_give_up(shown)

    @on_press
    async def give_up(self, responder: Responder, action: screens.GiveUp) -> Answer:
        shown = await solitaire.give_up(self.app, responder.caller, action.game, action.ply)
        return await self._after_move(responder, shown)

    @on_press
    async def show(self, responder: Responder, action: screens.ShowBoard) -> Answer:
        shown = await solitaire.look(self.app, responder.caller, action.game)
        return await self._board(responder, shown)

    @on_press
    async def rules(self, responder: Responder, action: screens.ShowRules) -> Answer:
        page = SolitaireHelp()
        text = page.text(self.features)
        return Screen(text, [[home_button()]], title=page.title()).as_private_message()

    async def _after_move(self, responder: Responder, shown: solitaire.Layout) -> Screen:
        """Another mode's cog may listen for `on_board_ended`."""
        if shown.is_over:
            self.bot.dispatch("board_ended", shown)
        return await self._board(responder, shown)

    async def _deal(self, responder: Responder) -> Screen:
        return await self._board(responder, await solitaire.deal(self.app, responder.caller))

    async def _board(self, responder: Responder, shown: solitaire.Layout) -> Screen:
        own = screens.screens_for(self.features, shown)
        return await own.show(self.app, responder.caller, shown)
