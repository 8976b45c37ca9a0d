"""A drill's question and its answer."""

from functools import partial

from bot.features.drills.actions import AnswerDrill, NextDrill
from bot.framework.features import Features
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, Button, Screen, Tone
from core.coaching.drills import Answer, Drill
from core.translation import _, ngettext


def question(features: Features, owner: int, drill: Drill) -> Screen:
    game = features.drills[drill.topic]
    if drill.due:
        origin = _("You got this one wrong before. Left for today: {count}", count=drill.due)
    else:
        origin = _("A new position. Nothing is at stake.")
    action_for = partial(AnswerDrill, owner, drill.topic, drill.day, drill.position)
    return Screen(
        lines(game.question(drill.position), small(origin)),
        game.buttons(drill.position, action_for),
        is_private=True,
        title=game.title(),
        tone=Tone.OPEN,
    )


def answer(features: Features, drill: Drill, given: Answer) -> Screen:
    game, is_mistake = features.drills[drill.topic], given.verdict.is_mistake
    parts = game.explanation(given.verdict), small(_progress(given.days_left))
    return Screen(
        "\n\n".join(filter(None, parts)),
        [[Button(_("Next"), NextDrill(drill.topic), BLUE)]],
        is_private=True,
        title=" · ".join((_("Not the best") if is_mistake else _("Right"), game.title())),
        tone=Tone.LOST if is_mistake else Tone.WON,
    )


def _progress(days_left: int | None) -> str | None:
    if days_left is None:
        return None
    if not days_left:
        return _("Learned: you got this one right on two days.")
    return ngettext(
        "It returns tomorrow. Get it right on {count} more day.",
        "It returns tomorrow. Get it right on {count} more days.",
        days_left,
    )
