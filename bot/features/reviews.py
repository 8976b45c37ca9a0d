"""The review of a finished game, step by step. Each game's own part comes from its presenter."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.features.fairness import ShowProof
from bot.framework import notices
from bot.framework.actions import Action, OnGame
from bot.framework.features import Feature, FeatureCog, Features, HelpPage
from bot.framework.markup import lines, small
from bot.framework.responder import Responder
from bot.framework.router import Answer, on_press
from bot.framework.screen import BLUE, GREY, Button, Picture, Row, Screen, pager
from core.coaching import reviews
from core.coaching.reviews import JudgedMove, Review
from core.play.modes import Record
from core.translation import _, ngettext


class ShowReview(OnGame, code="review"):
    """The first screen, in a new private message."""


class ShowOverview(OnGame, code="review.start"):
    """Back to the first screen, in the same message."""


class ShowMistake(OnGame, code="review.step"):
    """Carries the numbers of all the mistakes, so that paging need not review the game again."""

    packed: int  # see `pack`
    number: int  # of the move to show

    @property
    def mistakes(self) -> list[int]:
        return [number for number in range(self.packed.bit_length()) if self.packed >> number & 1]


def pack(mistakes: Iterable[int]) -> int:
    """A bit for each move's number, since a list of twenty would not fit in a button's id."""
    return sum(1 << number for number in mistakes)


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
    return _review_screen(features, name, record, body, [_step_buttons(None, first), [check]])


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
    return _review_screen(features, name, move.record, body, [_step_buttons(back, forward)])


def _step_buttons(back: Action | None, forward: Action | None) -> list[Button]:
    labels = _("Previous"), _("Next")
    return pager(back, forward, labels, forward_style=BLUE if forward else GREY)


def _review_screen(
    features: Features, name: str, record: Record[Any], body: str, rows: list[Row]
) -> Screen:
    mode = features.modes[record.kind]
    title = _("{name} · Review · {game}", name=name, game=mode.title())
    return Screen(body, rows, is_private=True, title=title, tone=mode.tone(record))


class CoachingHelp(HelpPage):
    name = "reviews"
    order = 55

    def title(self) -> str:
        return _("Hints and reviews")

    def summary(self) -> str:
        return _("See the best move, and tell luck from mistakes")

    def text(self, features: Features) -> str:
        return lines(
            _("**Hint** marks the best move with ★. The coach sees only what you can see."),
            _("- In the Game of 21, a hinted move on 12 to 18 is a miss on the skill leaderboard."),
            _("- A Solitaire game with a hint stays off its leaderboard."),
            _("- The daily deal, duels and tables have no hints."),
            "",
            _("**Review** splits a finished game's result into luck and mistakes."),
            _("- **Next** and **Previous** show each mistake, the best move, and why."),
            _("- A mistake's cost is an average over all the cards that could have come."),
            _("- Only you see a review. Find older games in `/history`."),
        )


class ReviewsCog(FeatureCog):
    @on_press
    async def review(self, responder: Responder, action: ShowReview) -> Answer:
        return (await self._overview(responder, action.game)).as_private_message()

    @on_press
    async def back(self, responder: Responder, action: ShowOverview) -> Answer:
        return await self._overview(responder, action.game)

    @on_press
    async def step(self, responder: Responder, action: ShowMistake) -> Answer:
        if action.number not in action.mistakes:
            return notices.unknown()
        move = await reviews.judge(self.app, responder.caller, action.game, action.number)
        return mistake(self.features, responder.name, move, action)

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


FEATURE = Feature(ReviewsCog, help=[CoachingHelp()])
