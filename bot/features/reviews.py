"""The review of a finished game, step by step. Each game's own part comes from its presenter."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_letters
from typing import Any

from bot.features.fairness import ShowProof
from bot.framework import notices
from bot.framework.actions import OnGame
from bot.framework.features import Feature, FeatureCog, Features
from bot.framework.markup import countdown, lines, small
from bot.framework.presenters import DrillGame
from bot.framework.responder import Responder
from bot.framework.router import Answer, on_press
from bot.framework.screen import BLUE, Button, Picture, Row, Screen, home_button
from core.coaching import reviews
from core.coaching.drills import Practice
from core.coaching.reviews import JudgedMove, Review
from core.play.modes import Record
from core.translation import N_, _, ngettext

COSTLIEST = 3  # mistakes, which come before the rest are offered

_WHY_NO_DRILL = {
    Practice.UNFINISHED: N_("Only the mistakes of a finished game can be drilled."),
    Practice.UNREVEALED: N_("You can drill these mistakes once everyone has played these cards."),
    Practice.DONE_TODAY: N_("You have drilled these mistakes today. They return tomorrow."),
    Practice.LEARNED: N_("You have learned these mistakes in your drills."),
    Practice.NOT_KEPT: N_("Drills keep only your latest mistakes, and these are older."),
}


class ShowReview(OnGame, code="review"):
    """The first screen, in a new private message."""


class ShowOverview(OnGame, code="review.start"):
    """Back to the first screen, in the same message."""


class ShowFinalBoard(OnGame, code="review.board"): ...


class ShowMistake(OnGame, code="review.step"):
    """On messages from before mistakes were shown costliest first."""

    packed: int  # no longer read
    number: int  # of the move to show


class ShowStep(OnGame, code="review.rank"):
    """Carries the order of all the mistakes, so that paging need not review the game again."""

    order: str  # a letter for each move's number, costliest first
    at: int

    @classmethod
    def of(cls, owner: int, game: int, mistakes: Sequence[int], at: int = 0) -> "ShowStep":
        return cls(owner, game, "".join(ascii_letters[number - 1] for number in mistakes), at)

    @property
    def number(self) -> int:
        return ascii_letters.find(self.order[self.at]) + 1


def overview(features: Features, name: str, owner: int, found: Review[Any, Any]) -> Screen:
    record, mode = found.record, features.modes[found.record.kind]
    game, coach = record.seat.game_id, features.reviews.get(record.kind)
    mistakes = coach.mistakes(found.analysis) if coach else []
    body = lines(
        _result(features, record),
        *(coach.overview(found) if coach else mode.recap(record)),
        None if record.seat.hinted_at is None else small(_("You took a hint in this game.")),
        _invitation(len(mistakes)),
    )
    onward = [Button(_("Next"), ShowStep.of(owner, game, mistakes), BLUE)] if mistakes else []
    if mistakes and found.practice is Practice.DUE:
        onward.append(Button(_("Drill"), _drill(features, owner, record)))
    aside = [Button(_("Check the shuffle"), ShowProof(owner, game))]
    if coach and coach.final_board(record):
        aside.insert(0, Button(_("Board"), ShowFinalBoard(owner, game)))
    return _review_screen(features, name, record, body, [[*onward, home_button()], aside])


def final_board(features: Features, name: str, owner: int, record: Record[Any]) -> Screen:
    body = lines(_result(features, record), features.reviews[record.kind].final_board(record))
    back = Button(_("Back"), ShowOverview(owner, record.seat.game_id), BLUE)
    return _review_screen(features, name, record, body, [[back, home_button()]])


def mistake(features: Features, name: str, move: JudgedMove[Any, Any], step: ShowStep) -> Screen:
    at, total = step.at, len(step.order)
    count = min(total, COSTLIEST) if at < COSTLIEST else total
    is_end = at + 1 == count
    body = lines(
        _(
            "**Mistake {at} of {count}** · move {number}",
            at=at + 1,
            count=count,
            number=step.number,
        ),
        *features.reviews[move.record.kind].mistake(move),
        _why_no_drill(move.record, move.practice) if is_end else None,
    )
    back = replace(step, at=at - 1) if at else ShowOverview(step.owner, step.game)
    buttons, forward = [Button(_("Previous"), back)], replace(step, at=at + 1)
    if not is_end:
        buttons.append(Button(_("Next"), forward, BLUE))
    elif move.practice is Practice.DUE:
        buttons.append(Button(_("Drill"), _drill(features, step.owner, move.record), BLUE))
    rows: list[Row] = [[*buttons, home_button()]]
    if is_end and (rest := total - count):
        more = ngettext("Next: {count} smaller mistake", "Next: {count} smaller mistakes", rest)
        rows.append([Button(more, forward)])
    return _review_screen(features, name, move.record, body, rows)


def _result(features: Features, record: Record[Any]) -> str:
    return _("**Result: {result}**", result=features.modes[record.kind].result(record))


def _invitation(mistakes: int) -> str | None:
    if mistakes > COSTLIEST:
        return _("Press Next to see your {count} costliest mistakes.", count=COSTLIEST)
    every = ngettext(
        "Press Next to see {count} mistake.", "Press Next to see {count} mistakes.", mistakes
    )
    return every if mistakes else None


def _drill(features: Features, owner: int, record: Record[Any]) -> DrillGame:
    return DrillGame(owner, record.seat.game_id, features.reviews[record.kind].mode.topic.name)


def _why_no_drill(record: Record[Any], practice: Practice) -> str | None:
    if practice is Practice.UNREVEALED and record.proof.reveal_at:
        when = countdown(record.proof.reveal_at)
        return small(_("You can drill these mistakes once the deal closes, {when}.", when=when))
    return None if practice is Practice.DUE else small(_(_WHY_NO_DRILL[practice]))


def _review_screen(
    features: Features, name: str, record: Record[Any], body: str, rows: list[Row]
) -> Screen:
    mode = features.modes[record.kind]
    title = _("{name} · Review · {game}", name=name, game=mode.title())
    return Screen(body, rows, is_private=True, title=title, tone=mode.tone(record))


class ReviewsCog(FeatureCog):
    @on_press
    async def review(self, responder: Responder, action: ShowReview) -> Answer:
        return (await self._overview(responder, action.game)).as_private_message()

    @on_press
    async def back(self, responder: Responder, action: ShowOverview) -> Answer:
        return await self._overview(responder, action.game)

    @on_press
    async def board(self, responder: Responder, action: ShowFinalBoard) -> Answer:
        record = await reviews.ended_record(self.app, responder.caller, action.game)
        return final_board(self.features, responder.name, action.owner, record)

    @on_press
    async def step(self, responder: Responder, action: ShowStep) -> Answer:
        if action.at >= len(action.order):
            return notices.unknown()
        move = await reviews.judge(self.app, responder.caller, action.game, action.number)
        return mistake(self.features, responder.name, move, action)

    @on_press
    async def step_to_move(self, responder: Responder, action: ShowMistake) -> Answer:
        found = await reviews.review(self.app, responder.caller, action.game)
        coach = self.features.reviews.get(found.record.kind)
        mistakes = coach.mistakes(found.analysis) if coach else []
        if action.number not in mistakes:
            return notices.unknown()
        at = mistakes.index(action.number)
        return await self.step(responder, ShowStep.of(action.owner, action.game, mistakes, at))

    async def _overview(self, responder: Responder, game_id: int) -> Screen:
        found = await reviews.review(self.app, responder.caller, game_id)
        screen = overview(self.features, responder.name, responder.caller.id, found)
        coach = self.features.reviews.get(found.record.kind)
        if not (coach and (drawing := coach.chart(found.analysis))):
            return screen
        chart, in_words = drawing
        if responder.may_attach and (
            png := await reviews.draw_charts(self.app, responder.caller, chart)
        ):
            return replace(screen, picture=Picture(png, in_words))
        return replace(screen, text=lines(screen.text, in_words))


FEATURE = Feature(ReviewsCog)
