"""A duel's public message, from the challenge to the result, and a player's list of duels."""

from collections.abc import Sequence

from bot.features.duel import actions
from bot.features.solitaire.board import bust_note, grid
from bot.framework import markup
from bot.framework.markup import countdown, lines, small
from bot.framework.screen import BLUE, GREEN, Button, Menu, Option, Screen, Tone
from core.errors import echo
from core.modes.duel import Duelist, DuelState, Result, Stage
from core.translation import _


def duel(state: DuelState) -> Screen:
    """What everyone sees."""
    if state.stage is Stage.CHALLENGE:
        return _challenge(state)
    if state.stage is Stage.PLAYING:
        return _under_way(state)
    if state.players:
        return _result(state)
    if state.stage is Stage.LAPSED:
        text = _("This challenge has lapsed. Make a new one with /duel.")
    else:
        text = _("This challenge was cancelled. Make a new one with /duel.")
    return Screen(text, title=_("Duel"))


def name(player: Duelist) -> str:
    return markup.name(player.name or "") if player.user_id else _("Deleted player")


def title(state: DuelState) -> str:
    first, second = map(name, state.players)
    return _("{first} vs {second} · Duel", first=first, second=second)


def verdict(state: DuelState) -> str:
    if state.stage is Stage.VOID:
        return _("**Void.** Nobody wins, and no rating moves.")
    winner = _winner(state)
    return _("**{name} wins!**", name=name(winner)) if winner else _("**Draw!**")


def open_duels(states: Sequence[DuelState], viewer: int, reason: str | None = None) -> Screen:
    """The way back to a duel whose message is lost."""
    body, options = [], []
    for number, state in enumerate(states, start=1):
        others = [each.name for each in state.players if each.user_id != viewer]
        nobody = _("Deleted player") if others else _("Anyone")
        other, status = (others or [state.invited_name])[0] or nobody, _status(state, viewer)
        body.append(f"{number}. **{markup.name(other)}** · {status} · {countdown(state.due_at)}")
        options.append(Option(f"{number}. {echo(other)}", actions.ShowDuel(state.id), status))
    text = lines(reason, *body or [_("You have no open duels. Start one with /duel.")])
    menu = [Menu(_("Open a duel…"), options)] if options else []
    return Screen(text, [menu], title=_("Your duels")).as_private_message()


def _status(state: DuelState, viewer: int) -> str:
    me = state.player(viewer)
    if not me:
        return _("challenges you")
    if state.stage is Stage.CHALLENGE:
        return _("not accepted yet")
    return _("waiting for them") if me.is_done else _("your turn")


def _challenge(state: DuelState) -> Screen:
    challenger = name(state.players[0])
    if state.invited_id:
        text = _(
            "{name} challenges **{opponent}** to Solitaire on the same cards.",
            name=challenger,
            opponent=markup.name(state.invited_name or ""),
        )
    else:
        text = _("{name} challenges **anyone** to Solitaire on the same cards.", name=challenger)
    ping = state.invited_id if state.may_ping else None
    lapses = _("This challenge lapses {when}.", when=countdown(state.due_at))
    buttons = [
        Button(_("Accept"), actions.Accept(state.id), GREEN),
        Button(_("Cancel"), actions.Cancel(state.id)),
        _check_button(state),
    ]
    return Screen(
        lines(f"<@{ping}>" if ping else None, text, small(lapses)),
        [buttons],
        is_new=state.is_new,
        title=_("{name} · Duel", name=challenger),
        tone=Tone.OPEN,
        ping=ping,
    )


def _under_way(state: DuelState) -> Screen:
    progress = [
        _("{name} is done.", name=name(each))
        if each.is_done
        else _("{name} has yet to finish.", name=name(each))
        for each in state.players
    ]
    text = lines(
        _(
            "Press **Play** for your private board. Time runs out {when}.",
            when=countdown(state.due_at),
        ),
        *progress,
        small(_("Cards and scores stay hidden until both are done.")),
        _unrated(state),
    )
    buttons = [Button(_("Play"), actions.Play(state.id), BLUE), _check_button(state)]
    return Screen(text, [buttons], title=title(state), tone=Tone.OPEN)


def _result(state: DuelState) -> Screen:
    is_whole = all(each.user_id for each in state.players)
    buttons = [
        Button(_("Rematch"), actions.Rematch(state.id), BLUE, is_disabled=not is_whole),
        Button(_("Review"), actions.Compare(state.id)),
        _check_button(state),
    ]
    tone = Tone.PLAIN if state.stage is Stage.VOID else Tone.WON if _winner(state) else Tone.TIED
    busts = bust_note(*(each.board for each in state.players if each.board))
    text = lines(verdict(state), *map(_board, state.players), busts, _unrated(state))
    return Screen(text, [buttons], title=title(state), tone=tone)


def _board(player: Duelist) -> str:
    score = _("did not finish") if player.score is None else markup.points(player.score)
    moved = None
    if player.ratings:
        old, new = player.ratings
        change = f"{new - old:+}"
        moved = _("Rating {rating} ({change})", rating=new, change=change)
    heading = f"**{name(player)}** · {score}"
    return lines(heading, small(moved), grid(player.board) if player.board else None)


def _winner(state: DuelState) -> Duelist | None:
    return next((each for each in state.players if each.result is Result.WIN), None)


def _unrated(state: DuelState) -> str | None:
    note = _("Unrated: only a pair's first three duels of a day count.")
    return None if state.is_rated else small(note)


def _check_button(state: DuelState) -> Button:
    return Button(_("Check the shuffle"), actions.CheckShuffle(state.id))
