"""A solo round of 21, and its hint."""

from bot.screens import actions
from bot.screens.markup import block, lines, note, small, wrapped
from bot.screens.screen import BLUE, GREEN, Button, Screen
from bot.screens.wagers import broke_text, rebuy_row
from core.money import dollars
from core.services.twentyone import Round
from core.twentyone import Game21View, Move, Odds, text


def hands(view: Game21View) -> str:
    return block(wrapped(text.hands_text(view), indent=8))


def round_screen(shown: Round) -> Screen:
    view, funds = shown.view, shown.funds
    owner, game, wager = funds.user_id, shown.game_id, view.players[0].wager
    if view.hole:
        status = f"**{text.result_text(view)}**"
        buttons = [
            Button("Play again", actions.Deal(owner, game, wager), BLUE),
            Button("Change wager", actions.ChangeWager(owner)),
            Button("Review", actions.ShowReview(owner, game)),
        ]
    else:
        status = "**Hit or hold?**"
        buttons = [
            Button("Hit", actions.Hit(owner, game, shown.ply), BLUE),
            Button("Hold", actions.Hold(owner, game, shown.ply), GREEN),
            Button("Hint", actions.RoundHint(owner, game, shown.ply)),
        ]
    body = lines(
        hands(view),
        text.dealer_story(view),
        status,
        f"Wager {dollars(wager)} · Bankroll {dollars(funds.bankroll)}",
        broke_text(funds),
        note(shown.note),
    )
    return Screen(body, [buttons, rebuy_row(funds)])


def hint(shown: Round, odds: Odds) -> Screen:
    wager = shown.view.players[0].wager
    parts: list[str | None] = [f"**Best move: {odds.best.title()}.** {text.reason_text(odds)}"]
    for move in Move:
        chances = odds.of(move)
        parts += ["", text.chances_text(move, chances), text.gain_text(chances, wager)]
    parts.append(small("The rest of this round does not count toward your skill rating."))
    return Screen(lines(*parts)).aside()
