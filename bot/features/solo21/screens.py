"""A solo round of 21, and the wager buttons that start one."""

from bot.features.bank import wagers
from bot.features.history.actions import ShowReview
from bot.features.solo21 import actions
from bot.framework import notices
from bot.framework.markup import block, lines, wrapped
from bot.framework.screen import BLUE, GREEN, Button, Screen
from bot.framework.translation import _
from core.cards import Hand
from core.economy.bank import Funds
from core.modes.solo21 import Round
from core.modes.solo21.leaderboards import SCORECARD
from core.money import dollars
from core.twentyone import Game21View, Outcome, text


def wager_picker(funds: Funds, lead: str | None = None) -> Screen:
    owner, after = funds.user_id, funds.last_rounds.get(SCORECARD, 0)
    ask = actions.AskWager(owner, after)
    return wagers.picker(funds, lead, lambda cents: actions.Deal(owner, after, cents), ask)


def hands_block(view: Game21View, *players: tuple[str, Hand]) -> str:
    """The dealer's hand, and then each of these hands after its label."""
    rows = [(_("Dealer"), text.dealer_text(view))]
    rows += [(label, text.hand_text(hand)) for label, hand in players]
    indent = max(len(label) for label, _cards in rows) + 2
    return block(*(wrapped(label.ljust(indent) + cards, indent) for label, cards in rows))


def hands(view: Game21View) -> str:
    return hands_block(view, (_("You"), view.players[0].hand))


def dealer_story(view: Game21View) -> str:
    """What the dealer did. Until the round is over, even a bust dealer is said to hold."""
    drawn = Hand(view.face_up[1:])
    if not drawn:
        return _("The dealer holds.")
    if view.dealer and view.dealer.is_bust:
        return _("The dealer takes {cards} and busts.", cards=drawn)
    return _("The dealer takes {cards} and holds.", cards=drawn)


def _result(view: Game21View) -> str:
    player, outcome = view.players[0], view.outcome()
    if outcome is Outcome.WIN:
        return _("You win {amount}!", amount=dollars(outcome.payout(player.wager) - player.wager))
    if outcome is Outcome.TIE:
        return _("A tie. Your wager is returned.")
    if player.hand.is_bust:
        return _("You bust and lose {amount}.", amount=dollars(player.wager))
    return _("You lose {amount}.", amount=dollars(player.wager))


def round_screen(shown: Round) -> Screen:
    view, funds = shown.view, shown.funds
    owner, game, wager = funds.user_id, shown.game_id, view.players[0].wager
    if view.hole:
        status = _result(view)
        buttons = [
            Button(_("Play again"), actions.Deal(owner, game, wager), BLUE),
            Button(_("Change wager"), actions.ChangeWager(owner)),
            Button(_("Review"), ShowReview(owner, game)),
        ]
    else:
        status = _("Hit or hold?")
        buttons = [
            Button(_("Hit"), actions.Hit(owner, game, shown.ply), BLUE),
            Button(_("Hold"), actions.Hold(owner, game, shown.ply), GREEN),
            Button(_("Hint"), actions.RoundHint(owner, game, shown.ply)),
        ]
    body = lines(
        hands(view),
        dealer_story(view),
        f"**{status}**",
        _(
            "Wager {wager} · Bankroll {bankroll}",
            wager=dollars(wager),
            bankroll=dollars(funds.bankroll),
        ),
        wagers.broke_text(funds),
        notices.footnote(shown.note),
    )
    return Screen(body, [buttons, wagers.rebuy_row(funds)])
