"""What all reviews share. Each game's own part comes from its presenter."""

from dataclasses import replace
from typing import Any

from bot.features.fairness.actions import ShowProof
from bot.features.reviews.actions import ShowMistake, ShowOverview, pack
from bot.framework.actions import Action
from bot.framework.markup import lines, small
from bot.framework.modes import presenter_for
from bot.framework.screen import BLUE, GREY, Button, Row, Screen, pager
from bot.framework.translation import _, ngettext
from core.coaching.reviews import JudgedMove, Review
from core.modes.contract import Record


def overview(name: str, owner: int, found: Review) -> Screen:
    record, mode = found.record, presenter_for(found.record.kind)
    game, mistakes = record.seat.game_id, mode.mistakes(found)
    invitation = ngettext(
        "Press Next to see {count} mistake.", "Press Next to see {count} mistakes.", len(mistakes)
    )
    body = lines(
        _("**Result: {result}**", result=mode.result(record)),
        *mode.review(found),
        None if record.seat.hinted_at is None else small(_("You took a hint in this game.")),
        *(["", invitation] if mistakes else []),
    )
    first = ShowMistake(owner, game, pack(mistakes), mistakes[0]) if mistakes else None
    check = Button(_("Check the shuffle"), ShowProof(owner, game))
    return _screen(name, record, body, [_steps(None, first), [check]])


def mistake(name: str, move: JudgedMove, step: ShowMistake) -> Screen:
    mistakes = step.mistakes
    at = mistakes.index(step.number)
    body = lines(
        _(
            "**Mistake {at} of {count}** · move {number}",
            at=at + 1,
            count=len(mistakes),
            number=step.number,
        ),
        *presenter_for(move.record.kind).mistake(move),
    )
    back = replace(step, number=mistakes[at - 1]) if at else ShowOverview(step.owner, step.game)
    forward = replace(step, number=mistakes[at + 1]) if at + 1 < len(mistakes) else None
    return _screen(name, move.record, body, [_steps(back, forward)])


def _steps(back: Action | None, forward: Action | None) -> list[Button]:
    labels = _("Previous"), _("Next")
    return pager(back, forward, labels, forward_style=BLUE if forward else GREY)


def _screen(name: str, record: Record[Any], body: str, rows: list[Row]) -> Screen:
    mode = presenter_for(record.kind)
    title = _("{name} · Review · {game}", name=name, game=mode.title())
    return Screen(body, rows, is_private=True, title=title, tone=mode.tone(record))
