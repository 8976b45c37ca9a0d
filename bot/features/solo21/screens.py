"""A round of the Game of 21: its buttons, its cards and its hint."""

from bot.features.rounds import game
from bot.features.rounds.screens import (
    TONES,
    best_move,
    hands_block,
    hint_table,
    history_cards,
    move_button,
    result,
)
from bot.framework.actions import OnMove, Owned
from bot.framework.markup import chance, lines, sentences, small
from bot.framework.screen import Button, Row, Screen
from core.cards import Hand
from core.modes import solo21
from core.money import dollars
from core.play.modes import Record
from core.play.rounds import Round
from core.translation import N_, _, pgettext
from core.twentyone import Game21View, Move, Odds
from core.twentyone.reasons import HoleCards, Why, held_low_on_ace, hole_cards, reason

MOVES = {Move.HIT: N_("Hit"), Move.HOLD: N_("Hold")}

_REASONS = {
    Why.ALREADY_WON: N_("Whatever the hidden card is, you have already won."),
    Why.NO_DIFFERENCE: N_("Both moves are worth the same here."),
    Why.TOO_RISKY: N_("Another card busts you {bust} of the time, more than it is worth."),
    Why.GOOD_ENOUGH: N_("On average, another card makes this hand worse."),
    Why.HOLDING_LOSES: N_("Whatever the hidden card is, holding loses."),
    Why.HOLDING_TIES: N_("Holding can only tie, and a win pays more than a loss costs."),
    Why.CANNOT_BUST: N_("The next card cannot bust you, and it may help."),
    Why.HOLDING_CANNOT_WIN: N_("Holding cannot win, so risk the {bust} bust."),
    Why.HOLDING_WINS_TOO_LITTLE: N_(
        "Holding wins only {win} of the time, so risk the {bust} bust."
    ),
}


# Buttons


class Deal(game.Deal, code="21.deal"): ...


class AskWager(game.AskWager, code="21.ask"): ...


class TypedWager(game.TypedWager, code="21.typed"): ...


class ChangeWager(Owned, code="21.wager"): ...


class Rebuy(Owned, code="21.rebuy"): ...


class Hit(OnMove, code="21.hit"): ...


class Hold(OnMove, code="21.hold"): ...


class RoundHint(OnMove, code="21.hint"): ...


class ExplainHint(OnMove, code="21.why"): ...


# The round


class GameOf21(game.RoundPresenter[Game21View, Move]):
    mode = solo21.MODE
    actions = game.WagerActions(Deal, AskWager, TypedWager, ChangeWager, Rebuy)

    def title(self) -> str:
        return _("Game of 21")

    def cards(self, record: Record[Game21View]) -> str:
        return history_cards(record.view, [record.view.players[0].hand])

    def in_play(self, amount: str) -> str:
        return _("In play: {amount} in /21", amount=amount)

    def draw(
        self, shown: Round[Game21View], hint: Odds | None = None, *, in_full: bool = False
    ) -> Screen:
        view = shown.view
        player, outcome = view.players[0], view.outcome()
        if outcome:
            gain = outcome.payout(player.wager) - player.wager
            status = result(gain, is_bust=player.hand.is_bust)
            footer = self.end_footer(shown, player.wager, player.wager)
            rows = self.end_rows(shown, player.wager)
        else:
            status, rows = _("Hit or hold?"), _move_rows(shown, hint, in_full)
            footer = self.footer(shown, player.wager)
        body = lines(
            hands(view),
            dealer_story(view),
            None if hint else f"**{status}**",
            footer,
            *(_hint_lines(view, hint, in_full) if hint else []),
        )
        return Screen(body, rows, tone=TONES[outcome])


GAME = GameOf21()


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
    """Explain the rule behind an ending that a player might take for a bug."""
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


def _move_rows(shown: Round[Game21View], hint: Odds | None, in_full: bool) -> list[Row]:
    at = shown.funds.user_id, shown.game_id, shown.ply
    best = _(MOVES[hint.best]) if hint else None
    moves = [
        move_button(_("Hit"), Hit(*at), best),
        move_button(_("Hold"), Hold(*at), best),
    ]
    if hint and not in_full:
        return [moves, [Button(_("Why?"), ExplainHint(*at))]]
    return [moves, [Button(_("Hint"), RoundHint(*at))]]


# The hint


def _hint_lines(view: Game21View, odds: Odds, in_full: bool) -> list[str | None]:
    verdict = sentences(best_move(_(MOVES[odds.best])), reason_text(odds))
    if not in_full:
        return [verdict, _odds_table(odds)]
    player = view.players[0]
    hit, hold = (
        dollars(round(odds.of(move).gain(player.wager)), signed=True)
        for move in (Move.HIT, Move.HOLD)
    )
    return [
        verdict,
        holes_text(view.face_up, player.hand),
        "",
        sentences(
            _("A win pays 1.5 times your wager."),
            _("Expected gain: {hit} if you hit, {hold} if you hold.", hit=hit, hold=hold),
        ),
        small(_("On 12 to 18, a hinted move counts as a miss on the skill leaderboard.")),
    ]


def holes_text(face_up: Hand, hand: Hand) -> str:
    groups = (f"- {_hole_group_line(group)}" for group in hole_cards(face_up, hand))
    return lines(_("From the dealer's play, the hidden card is worth:"), *groups)


def reason_text(odds: Odds) -> str:
    found = reason(odds)
    bust, win = chance(float(found.bust)), chance(float(found.holding_wins))
    return _(_REASONS[found.why], bust=bust, win=win)


def _hole_group_line(group: HoleCards) -> str:
    cards, likely = group.values_text, chance(float(group.chance))
    if group.is_bust:
        return _("`{cards}`: the dealer is bust ({chance})", cards=cards, chance=likely)
    return _(
        "`{cards}`: the dealer has {tallies} ({chance})",
        cards=cards,
        tallies=group.tallies_text.replace(" ", ", "),
        chance=likely,
    )


def _odds_table(odds: Odds) -> str:
    heading = (
        # Translators: these three head a table on a phone. Keep each to seven letters.
        pgettext("a hint's table", "Win"),
        pgettext("a hint's table", "Tie"),
        pgettext("a hint's table", "Lose"),
    )
    rows = (
        [_(label), *(f"{float(share):.1%}" for share in odds.of(move))]
        for move, label in MOVES.items()
    )
    return hint_table(heading, *rows)
