"""What all reviews share. Each game's own part comes from its presenter."""

from dataclasses import replace
from typing import Any

from bot.features.fairness.actions import ShowProof
from bot.features.reviews.actions import ShowMistake, ShowOverview, pack
from bot.framework.actions import Action
from bot.framework.features import Features
from bot.framework.markup import lines, small
from bot.framework.screen import BLUE, GREY, Button, Row, Screen, pager
from core.coaching.reviews import JudgedMove, Review
from core.modes.contract import Record
from core.translation import _, ngettext


def overview(features: Features, name: str, owner: int, found: Review[Any, Any]) -> Screen:
    record, mode = found.record, features.modes[found.record.kind]
    game, coach = record.seat.game_id, features.reviews.get(record.kind)
    mistakes = coach.mistakes(found.analysis) if coach else []
    invitation = ngettext(
        "Press Next to see {count} mistake.", "Press Next to see {count} mistakes.", len(mistakes)
    )
    body = lines(
        _("**Result: {result}**", result=mode.result(record)),
        *(coach.overview(found) if coach else mode.recap(record)),
        None if record.seat.hinted_at is None else small(_("You took a hint in this game.")),
        *(["", invitation] if mistakes else []),
    )
    first = ShowMistake(owner, game, pack(mistakes), mistakes[0]) if mistakes else None
    check = Button(_("Check the shuffle"), ShowProof(owner, game))
    return _screen(features, name, record, body, [_steps(None, first), [check]])


def mistake(features: Features, name: str, move: JudgedMove[Any, Any], step: ShowMistake) -> Screen:
    mistakes = step.mistakes
    at = mistakes.index(step.number)
    body = lines(
        _(
            "**Mistake {at} of {count}** · move {number}",
            at=at + 1,
            count=len(mistakes),
            number=step.number,
        ),
        *features.reviews[move.record.kind].mistake(move),
    )
    back = replace(step, number=mistakes[at - 1]) if at else ShowOverview(step.owner, step.game)
    forward = replace(step, number=mistakes[at + 1]) if at + 1 < len(mistakes) else None
    return _screen(features, name, move.record, body, [_steps(back, forward)])


def _steps(back: Action | None, forward: Action | None) -> list[Button]:
    labels = _("Previous"), _("Next")
    return pager(back, forward, labels, forward_style=BLUE if forward else GREY)


def _screen(
    features: Features, name: str, record: Record[Any], body: str, rows: list[Row]
) -> Screen:
    mode = features.modes[record.kind]
    title = _("{name} · Review · {game}", name=name, game=mode.title())
    return Screen(body, rows, is_private=True, title=title, tone=mode.tone(record))
