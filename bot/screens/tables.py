"""A shared table, in its one message."""

from bot.screens import actions, markup
from bot.screens.markup import block, lines, small, wrapped
from bot.screens.screen import BLUE, GREEN, Button, Screen
from core.money import dollars
from core.services.table_rounds import Seated, TableState
from core.services.terms import State
from core.twentyone import Game21View, Outcome, text
from core.twentyone.game import MAX_SEATS


def _name(seat: Seated) -> str:
    return markup.name(seat.name) if seat.name is not None else "*A former player*"


def _result(view: Game21View, at: int) -> str:
    player, outcome = view.players[at], view.outcome(at)
    wager = dollars(player.wager)
    if outcome is Outcome.WIN:
        return f"wins {dollars(outcome.payout(player.wager) - player.wager)}"
    if outcome is Outcome.TIE:
        return f"ties, keeps {wager}"
    if outcome is Outcome.LOSE:
        return f"loses {wager}"
    return (
        f"{wager} · {'bust' if player.hand.is_bust else 'holds' if player.has_held else 'to play'}"
    )


def hands(view: Game21View, you: int | None = None) -> str:
    rows = [
        f"{'You' if at == you else f'Seat {at + 1}':<8}{text.hand_text(player.hand)}"
        for at, player in enumerate(view.players)
    ]
    return block(wrapped(lines(f"Dealer  {text.dealer_text(view)}", *rows), indent=8))


def table(shown: TableState) -> Screen:
    game, view = shown.table.game_id, shown.view
    title = "**Game of 21 · shared table**"
    again = [Button("Play again", actions.NextRound(game), BLUE)]
    if shown.state is State.CLOSED:
        return Screen(lines(title, "This table closed without a deal."), [again])
    if view is None:
        return _lobby(shown, title)

    body = [
        title,
        block(wrapped(f"Dealer  {text.dealer_text(view)}", indent=8)),
        text.dealer_story(view),
    ]
    for at, seat in enumerate(shown.seats):
        hand = text.hand_text(view.players[at].hand)
        body += [f"**{_name(seat)}** · {_result(view, at)}", f"`{hand}`"]
    if shown.secret:
        return Screen(lines(*body, small(f"Secret: {shown.secret}")), [again])
    waiting = sum(not player.is_done for player in view.players)
    buttons = [
        Button("Hit", actions.TableHit(game), BLUE),
        Button("Hold", actions.TableHold(game), GREEN),
        Button(f"{waiting} to play", actions.DrawnAt(shown.ply), is_disabled=True),
    ]
    clock = small(f"Everyone plays at once. The next idle hand holds <t:{shown.deadline}:R>.")
    return Screen(lines(*body, clock), [buttons])


def _lobby(shown: TableState, title: str) -> Screen:
    game, taken = shown.table.game_id, len(shown.seats)
    host = "the host" if shown.host is None else markup.name(shown.host)
    seats = [f"**{_name(seat)}** · {dollars(seat.wager)}" for seat in shown.seats]
    body = lines(
        title,
        *(seats or ["Press **Join** to take a seat."]),
        f"{taken} of {MAX_SEATS} seats taken. Deals <t:{shown.deadline}:R>, or when {host} says.",
        small(_last_round(shown.previous)),
        small(f"Fingerprint: {shown.fingerprint}"),
    )
    buttons = [
        Button("Join", actions.AskJoin(game) if taken < MAX_SEATS else None, GREEN),
        Button("Leave", actions.Leave(game) if taken else None),
        Button("Deal", actions.DealTable(game) if taken else None, BLUE),
    ]
    return Screen(body, [buttons])


def _last_round(last: TableState | None) -> str | None:
    """For those who had not read the result when somebody pressed Play again."""
    if not last or not last.view:
        return None
    results = (f"{_name(seat)} {_result(last.view, at)}" for at, seat in enumerate(last.seats))
    return f"Last round: {'; '.join(results)}."


def seated() -> Screen:
    return Screen("You have a seat. The round is played in the table's message.", is_private=True)


def already_seated(shown: TableState) -> Screen:
    where = shown.table
    link = f"https://discord.com/channels/{where.guild_id}/{where.channel_id}/{where.message_id}"
    return Screen(f"You already have a seat at [this table]({link}).").aside()
