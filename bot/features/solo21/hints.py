"""The best move in a round of 21: why, what the hole card can be, and the odds."""

from bot.features.rounds.screens import best_move
from bot.features.solo21.reasons import reason_text
from bot.framework.markup import chance, lines, sentences, small
from core.cards import Hand
from core.money import dollars
from core.translation import N_, _
from core.twentyone import Game21View, Move, Odds
from core.twentyone.holes import HoleCards, hole_cards

MOVES = {Move.HIT: N_("Hit"), Move.HOLD: N_("Hold")}


def hint_text(view: Game21View, odds: Odds) -> str:
    player = view.players[0]
    return lines(
        sentences(best_move(_(MOVES[odds.best])), reason_text(odds)),
        holes_text(view.face_up, player.hand),
        "",
        *(_odds(odds, move, player.wager) for move in Move),
        small(_("On 12 to 18, a hinted move counts as a miss on the skill leaderboard.")),
    )


def holes_text(face_up: Hand, hand: Hand) -> str:
    """Which hole cards are still possible, and what the dealer then has."""
    groups = (f"- {_holes(group)}" for group in hole_cards(face_up, hand))
    return lines(_("From the dealer's play, the hole card is worth:"), *groups)


def _holes(group: HoleCards) -> str:
    cards, likely = group.values_text, chance(float(group.chance))
    if group.is_bust:
        return _("`{cards}`: the dealer is bust ({chance})", cards=cards, chance=likely)
    return _(
        "`{cards}`: the dealer has {tallies} ({chance})",
        cards=cards,
        tallies=group.tallies_text.replace(" ", ", "),
        chance=likely,
    )


def _odds(odds: Odds, move: Move, wager: int) -> str:
    chances = odds.of(move)
    win, tie, lose = (f"{float(share):.1%}" for share in chances)
    return lines(
        _(
            "{move}: win {win} · tie {tie} · lose {lose}",
            move=_(MOVES[move]),
            win=win,
            tie=tie,
            lose=lose,
        ),
        _("Expected gain {amount}", amount=dollars(round(chances.gain(wager)), signed=True)),
    )
