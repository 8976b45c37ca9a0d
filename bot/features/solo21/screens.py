"""A solo round of 21."""

from bot.features.bank.actions import Rebuy
from bot.features.rounds.actions import WagerActions
from bot.features.rounds.game import RoundPresenter
from bot.features.rounds.screens import TONES, hands_block, history_cards, move_button, result
from bot.features.solo21 import actions
from bot.features.solo21.hints import MOVES, hint_text
from bot.framework.markup import lines, sentences
from bot.framework.screen import Button, Row, Screen
from core.cards import Hand
from core.modes import solo21
from core.modes.contract import Record
from core.modes.rounds import Round
from core.translation import _
from core.twentyone import Game21View, Move, Odds
from core.twentyone.holes import held_low_on_ace


def hands(view: Game21View) -> str:
    return hands_block(view, (_("You"), view.players[0].hand))


def dealer_story(view: Game21View) -> str:
    """What the dealer did. Until the round is over, even a bust dealer is said to hold."""
    return sentences(_dealers_play(view), _surprise(view))


def _dealers_play(view: Game21View) -> str:
    drawn = Hand(view.face_up[1:])
    if not drawn:
        return _("The dealer holds.")
    if view.dealer and view.dealer.is_bust:
        return _("The dealer takes {cards} and busts.", cards=drawn)
    return _("The dealer takes {cards} and holds.", cards=drawn)


def _surprise(view: Game21View) -> str | None:
    """The rule behind an ending that looks like a fault."""
    if not (dealer := view.dealer):
        return None
    if held_low_on_ace(dealer):
        return _(
            "It holds on {tally} because it counts every ace as 11 when it decides.",
            tally=dealer.tally,
        )
    if dealer.is_bust and any(player.hand.is_bust for player in view.players):
        return _("A bust hand loses even when the dealer busts too.")
    return None


class GameOf21(RoundPresenter[Game21View, Move]):
    mode = solo21.MODE
    actions = WagerActions(
        actions.Deal, actions.AskWager, actions.TypedWager, actions.ChangeWager, Rebuy
    )

    def title(self) -> str:
        return _("Game of 21")

    def cards(self, record: Record[Game21View]) -> str:
        return history_cards(record.view, [record.view.players[0].hand])

    def in_play(self, amount: str) -> str:
        return _("In play: {amount} in /21", amount=amount)

    def draw(self, shown: Round[Game21View], hint: Odds | None = None) -> Screen:
        view = shown.view
        player, outcome = view.players[0], view.outcome()
        if outcome:
            gain = outcome.payout(player.wager) - player.wager
            status = result(gain, is_bust=player.hand.is_bust)
            rows = self.end_rows(shown, player.wager)
        else:
            status, rows = _("Hit or hold?"), _move_rows(shown, hint)
        body = lines(
            hands(view),
            dealer_story(view),
            None if hint else f"**{status}**",
            self.footer(shown, player.wager),
            *(["", hint_text(view, hint)] if hint else []),
        )
        return Screen(body, rows, tone=TONES[outcome])


def _move_rows(shown: Round[Game21View], hint: Odds | None) -> list[Row]:
    at = shown.funds.user_id, shown.game_id, shown.ply
    best = _(MOVES[hint.best]) if hint else None
    moves = [
        move_button(_("Hit"), actions.Hit(*at), best),
        move_button(_("Hold"), actions.Hold(*at), best),
    ]
    return [moves, [Button(_("Hint"), actions.RoundHint(*at))]]


GAME = GameOf21()
