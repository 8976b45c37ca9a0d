"""The rivals' buttons, and the list from which a player chooses one."""

from bot.features.help import Start
from bot.framework.actions import Action, OnGame
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, GREY, Button, Screen, Tone, home_button
from core.modes import rivals
from core.modes.rivals import Ladder, Status, name_of
from core.solitaire import Rival
from core.translation import _

# Buttons


class PlayRival(Action, code="rival.play"):
    rival: str


class ShowTheirBoard(OnGame, code="rival.board"): ...


class Share(OnGame, code="rival.share"): ...


def rival_button() -> Button:
    return Button(_("Rival"), Start(rivals.MODE.kind))


def play_button(rival: Rival) -> Button:
    return Button(_("Play {rival}", rival=name_of(rival)), PlayRival(rival), BLUE)


# Choosing one


def choices(status: Status, lead: str | None = None, *others: Button) -> Screen:
    ladder, playing = status.ladder, {each.rival for each in status.open_games}

    def row(rival: Rival) -> str:
        remark = _("game open") if rival in playing else _progress(ladder, rival)
        return " · ".join(filter(None, [f"`{rival.average}` **{name_of(rival)}**", remark]))

    text = lines(
        lead,
        _("Play Solitaire on the same cards as a rival, and see its move after each of yours."),
        *map(row, Rival),
        small(_("Each number is its average score. Two wins in a row beat it.")),
    )
    buttons = [
        Button(name_of(rival), PlayRival(rival), BLUE if rival is ladder.next else GREY)
        for rival in Rival
    ]
    rows = [buttons[:3], buttons[3:], [*others, home_button()]]
    return Screen(text, rows, is_private=True, title=_("Rivals"), tone=Tone.OPEN)


def _progress(ladder: Ladder, rival: Rival) -> str | None:
    if rival in ladder.beaten:
        return _("beaten ✓")
    return _("one more win") if ladder.wins_in_a_row[rival] else None
