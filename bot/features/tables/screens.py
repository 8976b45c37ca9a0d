"""A table's shared message and its buttons, which anybody may press."""

from bot.features.rounds.screens import hands_block
from bot.features.solo21.screens import dealer_story
from bot.framework import markup
from bot.framework.actions import Action, Label
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, GREEN, Button, Row, Screen, Tone
from core.modes.tables import Seated, TableState, Total
from core.money import dollars
from core.storage.rows import State
from core.translation import _, ngettext, pgettext
from core.twentyone import Game21View, Outcome, text
from core.twentyone.game import MAX_SEATS

TOTALS_SHOWN = 12  # besides those of the seated players


# Buttons


class OpenTable(Action, code="table.open"):
    """Does what /table does."""


class OnTable(Action):
    game: int


class AskJoin(OnTable, code="table.ask"): ...


class TypedJoin(OnTable, code="table.typed"): ...


class Join(OnTable, code="table.join"):
    cents: int


class Leave(OnTable, code="table.leave"): ...


class DealTable(OnTable, code="table.deal"): ...


class TableRebuy(OnTable, code="table.rebuy"): ...


# These two ids do not change during a round. Discord can refuse an id that is no longer on its
# message, and one player's move must not make the others' presses fail.
class TableHit(OnTable, code="table.hit"): ...


class TableHold(OnTable, code="table.hold"): ...


class DrawnAt(Label, code="table.ply"):
    """Records how many moves had been made when the message was drawn."""

    ply: int


# These three name the round that has ended, and act on the one that follows it.
class PlayAgain(OnTable, code="table.replay"): ...


class JoinNext(OnTable, code="table.next"): ...


class NextRound(OnTable, code="table.again"):
    """Opens the lobby, and stakes nothing."""


class CheckShuffle(OnTable, code="table.proof"): ...


# The message


def table(shown: TableState) -> Screen:
    if shown.state is State.LOBBY:
        body, rows = _lobby_lines(shown), _lobby_buttons(shown)
    elif shown.state is State.OPEN:
        when = markup.countdown(shown.deadline)
        clock = _("Everyone plays at once. The next idle hand holds {when}.", when=when)
        body, rows = [*_round_lines(shown), small(clock)], _move_buttons(shown)
    else:
        body, rows = _ended_lines(shown), _ended_buttons(shown)
    title = _("Table · Game of 21")
    return Screen(lines(*body, *_totals_lines(shown.totals)), rows, title=title, tone=_tone(shown))


def hands(view: Game21View, you: int) -> str:
    players = (
        (_("You") if at == you else _("Seat {number}", number=at + 1), player.hand)
        for at, player in enumerate(view.players)
    )
    return hands_block(view, *players)


def _lobby_lines(shown: TableState) -> list[str | None]:
    when = markup.countdown(shown.deadline)
    if shown.host is None:
        deals = _("Deals {when}.", when=when)
    else:
        deals = _("Deals {when}, or when {host} says.", when=when, host=markup.name(shown.host))
    taken = _("{taken} of {seats} seats taken.", taken=len(shown.seats), seats=MAX_SEATS)
    seats = [f"**{_name(seat)}** · {dollars(seat.wager)}" for seat in shown.seats]
    status = [markup.sentences(taken, deals), small(_why_grey(len(seats)))]
    if not shown.previous:
        return [*(seats or [_("Press **Join** to take a seat.")]), *status]
    return [*_round_lines(shown.previous), "", _("**Next round**"), *seats, *status]


def _why_grey(taken: int) -> str | None:
    if taken == MAX_SEATS:
        return _("The table is full. Open another with /table.")
    return None if taken else _("Leave and Deal need somebody in a seat.")


def _round_lines(shown: TableState) -> list[str | None]:
    if not (view := shown.view):
        return []
    body: list[str | None] = [hands_block(view), dealer_story(view)]
    for at, seat in enumerate(shown.seats):
        hand = f"`{text.hand_text(view.players[at].hand)}`"
        body += ["", f"**{_name(seat)}** · {_seat_result(view, at)}"]
        body.append(_("{hand} · forced hold", hand=hand) if seat.was_forced else hand)
    if shown.table.cut_short:
        body += ["", _("The season ended, so every open hand was held.")]
    return body


def _ended_lines(shown: TableState) -> list[str | None]:
    if shown.state is State.FINISHED:
        return _round_lines(shown)
    if shown.state is State.VOID:
        return [_("This round could not go on, so every wager was returned.")]
    last = [*_round_lines(shown.previous), ""] if shown.previous else []
    if shown.table.cut_short:
        return [*last, _("The season ended before the deal, so every wager was returned.")]
    return [*last, _("This table closed without a deal.")]


def _totals_lines(totals: list[Total]) -> list[str | None]:
    if not totals:
        return []
    if len(totals) == 1:
        heading = _("**This sitting**")
    elif totals[0].gain == totals[1].gain:
        heading = _("**This sitting** · the lead is shared")
    else:
        heading = _("**This sitting** · {name} leads", name=_name(totals[0]))
    rows = (
        small(f"{_name(total)} · {dollars(total.gain, signed=True)}")
        for place, total in enumerate(totals)
        if place < TOTALS_SHOWN or total.is_seated
    )
    return ["", heading, *rows]


def _seat_result(view: Game21View, at: int) -> str:
    player, outcome = view.players[at], view.outcome(at)
    wager = dollars(player.wager)
    if outcome is Outcome.WIN:
        return _("wins {amount}", amount=dollars(outcome.payout(player.wager) - player.wager))
    if outcome is Outcome.TIE:
        return _("ties, keeps {amount}", amount=wager)
    if outcome is Outcome.LOSE:
        return _("loses {amount}", amount=wager)
    if player.hand.is_bust:
        status = pgettext("a player", "bust")
    else:
        status = _("holds") if player.has_held else _("to play")
    return f"{wager} · {status}"


def _name(who: Seated | Total) -> str:
    return markup.name(who.name) if who.name is not None else _("*A former player*")


def _tone(shown: TableState) -> Tone:
    """A finished round takes the colour of its best result."""
    if shown.state in (State.LOBBY, State.OPEN):
        return Tone.OPEN
    if not shown.view:
        return Tone.PLAIN
    outcomes = {shown.view.outcome(at) for at in range(len(shown.seats))}
    if Outcome.WIN in outcomes:
        return Tone.WON
    return Tone.TIED if Outcome.TIE in outcomes else Tone.LOST


# Its rows of buttons


def _lobby_buttons(shown: TableState) -> list[Row]:
    game, taken = shown.table.game_id, len(shown.seats)
    leave = Button(_("Leave"), Leave(game) if taken else None)
    deal = Button(_("Deal"), DealTable(game) if taken else None)
    if shown.previous and (ended := shown.table.previous_id):
        # Keep the finished round's ids, or Discord could refuse presses that come a moment later.
        return [
            [*_check_row(shown), deal],
            [*_again_buttons(ended, has_room=taken < MAX_SEATS), leave],
        ]
    join = Button(_("Join"), AskJoin(game) if taken < MAX_SEATS else None, GREEN)
    return [[join, leave, deal], _check_row(shown)]


def _move_buttons(shown: TableState) -> list[Row]:
    game, players = shown.table.game_id, shown.view.players if shown.view else ()
    waiting = sum(not player.is_done for player in players)
    count = ngettext("{count} to play", "{count} to play", waiting)
    moves = [
        Button(_("Hit"), TableHit(game), BLUE),
        Button(_("Hold"), TableHold(game), BLUE),
        Button(count, DrawnAt(shown.ply), is_disabled=True),
    ]
    return [moves, _check_row(shown)]


def _ended_buttons(shown: TableState) -> list[Row]:
    """A second tap on Hit or Hold lands on the first row, which stakes nothing."""
    if shown.state is State.CLOSED and not shown.previous:
        return [[Button(_("Play again"), NextRound(shown.table.game_id), BLUE)]]
    return [_check_row(shown), _again_buttons(shown.table.game_id)]


def _again_buttons(ended: int, *, has_room: bool = True) -> list[Button]:
    return [
        Button(_("Play again"), PlayAgain(ended), BLUE, is_disabled=not has_room),
        Button(_("Join"), JoinNext(ended), GREEN, is_disabled=not has_room),
    ]


def _check_row(shown: TableState) -> Row:
    return [Button(_("Check the shuffle"), CheckShuffle(shown.table.game_id))]
