"""A shared table, in its one message."""

from bot.features.bank import wagers
from bot.features.solo21.screens import dealer_story, hands_block
from bot.features.tables import actions
from bot.framework import markup
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, GREEN, Button, Screen
from bot.framework.translation import _, ngettext
from core.economy.bank import Funds
from core.modes.tables import Seated, TableState
from core.money import dollars
from core.storage.rows import State
from core.twentyone import Game21View, Outcome, text
from core.twentyone.game import MAX_SEATS


def _name(seat: Seated) -> str:
    return markup.name(seat.name) if seat.name is not None else _("*A former player*")


def _result(view: Game21View, at: int) -> str:
    player, outcome = view.players[at], view.outcome(at)
    wager = dollars(player.wager)
    if outcome is Outcome.WIN:
        return _("wins {amount}", amount=dollars(outcome.payout(player.wager) - player.wager))
    if outcome is Outcome.TIE:
        return _("ties, keeps {amount}", amount=wager)
    if outcome is Outcome.LOSE:
        return _("loses {amount}", amount=wager)
    status = _("bust") if player.hand.is_bust else _("holds") if player.has_held else _("to play")
    return f"{wager} · {status}"


def hands(view: Game21View, you: int) -> str:
    players = (
        (_("You") if at == you else _("Seat {number}", number=at + 1), player.hand)
        for at, player in enumerate(view.players)
    )
    return hands_block(view, *players)


def wager_picker(funds: Funds, lead: str, game: int) -> Screen:
    ask, rebuy = actions.AskJoin(game), actions.TableRebuy(game)
    return wagers.picker(funds, lead, lambda cents: actions.Join(game, cents), ask, rebuy)


def table(shown: TableState) -> Screen:
    game, view = shown.table.game_id, shown.view
    title = _("**Game of 21 · shared table**")
    again = [Button(_("Play again"), actions.NextRound(game), BLUE)]
    if shown.state is State.CLOSED:
        return Screen(lines(title, _("This table closed without a deal.")), [again])
    if view is None:
        return _lobby(shown, title)

    body = [title, hands_block(view), dealer_story(view)]
    for at, seat in enumerate(shown.seats):
        hand = text.hand_text(view.players[at].hand)
        body += [f"**{_name(seat)}** · {_result(view, at)}", f"`{hand}`"]
    if shown.secret:
        return Screen(lines(*body, small(_("Secret: {secret}", secret=shown.secret))), [again])
    waiting = sum(not player.is_done for player in view.players)
    buttons = [
        Button(_("Hit"), actions.TableHit(game), BLUE),
        Button(_("Hold"), actions.TableHold(game), GREEN),
        Button(
            ngettext("{count} to play", "{count} to play", waiting),
            actions.DrawnAt(shown.ply),
            is_disabled=True,
        ),
    ]
    clock = _(
        "Everyone plays at once. The next idle hand holds {when}.",
        when=markup.countdown(shown.deadline),
    )
    return Screen(lines(*body, small(clock)), [buttons])


def _lobby(shown: TableState, title: str) -> Screen:
    game, taken = shown.table.game_id, len(shown.seats)
    when = markup.countdown(shown.deadline)
    if shown.host is None:
        deals = _("Deals {when}, or when the host says.", when=when)
    else:
        deals = _("Deals {when}, or when {host} says.", when=when, host=markup.name(shown.host))
    seats = [f"**{_name(seat)}** · {dollars(seat.wager)}" for seat in shown.seats]
    body = lines(
        title,
        *(seats or [_("Press **Join** to take a seat.")]),
        markup.sentences(_("{taken} of {seats} seats taken.", taken=taken, seats=MAX_SEATS), deals),
        small(_last_round(shown.previous)),
        small(_("Fingerprint: {fingerprint}", fingerprint=shown.fingerprint)),
    )
    buttons = [
        Button(_("Join"), actions.AskJoin(game) if taken < MAX_SEATS else None, GREEN),
        Button(_("Leave"), actions.Leave(game) if taken else None),
        Button(_("Deal"), actions.DealTable(game) if taken else None, BLUE),
    ]
    return Screen(body, [buttons])


def _last_round(last: TableState | None) -> str | None:
    """For those who had not read the result when somebody pressed Play again."""
    if not last or not last.view:
        return None
    results = (f"{_name(seat)} {_result(last.view, at)}" for at, seat in enumerate(last.seats))
    return _("Last round: {results}.", results="; ".join(results))


def seated() -> Screen:
    return Screen(
        _("You have a seat. The round is played in the table's message."), is_private=True
    )


def already_seated(shown: TableState) -> Screen:
    where = shown.table
    link = f"https://discord.com/channels/{where.guild_id}/{where.channel_id}/{where.message_id}"
    return Screen(
        _("You already have a seat at [this table]({link}).", link=link)
    ).as_private_message()
