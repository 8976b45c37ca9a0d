"""/drill: five questions, each on one position, with the coach's answers and a score."""

from functools import partial

from discord import app_commands
from discord.app_commands import Choice, locale_str

from bot.framework import notices
from bot.framework.actions import Action, Owned
from bot.framework.features import Feature, FeatureBot, FeatureCog, Features, HelpPage
from bot.framework.markup import lines, small
from bot.framework.offers import HomePresenter, Offer, Urgency, Waiting
from bot.framework.presenters import DrillGame, milestone_lines
from bot.framework.responder import Responder
from bot.framework.router import Interaction, on_press
from bot.framework.screen import BLUE, Button, Screen, Tone, home_button
from core.coaching import drills, grading
from core.coaching.drills import SET_SIZE, Answer, Drill, DrillSet
from core.runtime.app import Caller
from core.translation import N_, _, ngettext


class StartDrills(Action, code="drill.start"):
    """A set of whichever mistakes are due, of any game."""


class NextDrill(Action, code="drill.next"):
    """A set on one topic."""

    topic: str


class AnswerDrill(Owned, code="drill.answer"):
    """On messages from before drills came in sets. It answers the first question of one."""

    topic: str
    day: int
    position: str
    move: str


class InSet(Action):
    """Carries a `DrillSet`. That leaves no room for an owner, but a drill is always private."""

    topic: str
    is_mixed: bool
    game_id: int
    marks: str
    right: int

    @property
    def so_far(self) -> DrillSet:
        return DrillSet(self.is_mixed, self.game_id, self.marks, self.right)


class AskQuestion(InSet, code="drill.ask"): ...


class PickMove(InSet, code="drill.pick"):
    day: int
    position: str
    move: str


def question(features: Features, drill: Drill, so_far: DrillSet) -> Screen:
    game = features.drills[drill.topic]
    origin = _("You got this one wrong before.") if drill.due else _("A new position.")
    action_for = partial(PickMove, drill.topic, *so_far, drill.day, drill.position)
    return Screen(
        lines(small(origin), game.question(drill.position)),
        [*game.buttons(drill.position, action_for), [home_button()]],
        is_private=True,
        title=f"{game.title()} · {_place(so_far.answered + 1)}",
        tone=Tone.OPEN,
    )


def answer(features: Features, drill: Drill, given: Answer, before: DrillSet) -> Screen:
    game, is_mistake = features.drills[drill.topic], given.verdict.is_mistake
    so_far = before.after(drill.position, given.verdict)
    body = lines(
        game.explanation(given.verdict),
        small(_progress(given.days_left)),
        milestone_lines(given.milestones),
    )
    if so_far.is_over:
        score = _("**You scored {right} out of {count}.**", right=so_far.right, count=SET_SIZE)
        body = lines(body, "", score)
        onward = Button(_("Next five"), AskQuestion(drill.topic, *so_far.afresh()), BLUE)
    else:
        onward = Button(_("Next"), AskQuestion(drill.topic, *so_far), BLUE)
    mark = _("Not the best") if is_mistake else _("Right")
    return Screen(
        body,
        [[onward, home_button()]],
        is_private=True,
        title=f"{mark} · {_place(so_far.answered)}",
        tone=Tone.LOST if is_mistake else Tone.WON,
    )


def _place(number: int) -> str:
    return _("{number} of {count}", number=number, count=SET_SIZE)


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


class DrillsHome(HomePresenter[int]):
    order = 60
    look = staticmethod(drills.look)

    def offer(self, caller: Caller, due: int, /) -> Offer:
        if not due:
            return Offer()
        if due > SET_SIZE:  # The whole pile would only put the player off.
            text = _("{count} mistakes to practise next", count=SET_SIZE)
        else:
            text = ngettext("{count} mistake to practise", "{count} mistakes to practise", due)
        return Offer(waiting=[Waiting(text, Button(_("Drill"), StartDrills()), Urgency.ANY_TIME)])


class CoachingHelp(HelpPage):
    name = "reviews"
    replaces = ("drills",)
    order = 55

    def title(self) -> str:
        return _("Playing better")

    def summary(self) -> str:
        return _("Hints, reviews, drills and milestones")

    def text(self, features: Features) -> str:
        return lines(
            _(
                "- **Hint** marks the best move with ★. The coach sees only what you see. "
                "A hinted game earns no Solitaire rank, and a hinted move no credit for skill."
            ),
            _("- **Review** tells luck from mistakes, and explains the costliest."),
            _(
                "- `/drill` asks five questions, on your own mistakes first. "
                "One is learned once you get it right on two days."
            ),
            _("- **Milestones** pay nothing. Home names your next, and your profile lists them."),
        )

    def buttons(self, features: Features) -> list[Button]:
        return [Button(game.title(), NextDrill(topic)) for topic, game in features.drills.items()]


class DrillsCog(FeatureCog):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot)
        topics = [Choice(name=locale_str(name), value=name) for name in self.features.drills]
        app_commands.choices(game=topics)(self.drill)

    @app_commands.command(description=N_("Practise on your own mistakes, with nothing at stake"))
    @app_commands.describe(game=N_("What to practise. Whichever mistakes are due, if left out"))
    async def drill(self, interaction: Interaction, game: str | None = None) -> None:
        await self.answer(
            interaction, lambda responder: self._start(responder.caller, game), is_private=True
        )

    @on_press
    async def start(self, responder: Responder, action: StartDrills) -> Screen:
        return await self._start(responder.caller, None)

    @on_press
    async def start_on_topic(self, responder: Responder, action: NextDrill) -> Screen:
        return await self._start(responder.caller, action.topic)

    @on_press
    async def start_on_game(self, responder: Responder, action: DrillGame) -> Screen:
        return await self._ask(responder.caller, action.topic, DrillSet(game_id=action.game))

    @on_press
    async def go_on(self, responder: Responder, action: AskQuestion | PickMove) -> Screen:
        # An earlier button holds an earlier score, and its answer has been seen.
        if action not in responder.message_actions:
            return notices.notice(_("That press was out of date, so it did not count."))
        if isinstance(action, PickMove):
            return await self._judge(responder.caller, action, action.so_far)
        return await self._ask(responder.caller, action.topic, action.so_far)

    @on_press
    async def judge_first(self, responder: Responder, action: AnswerDrill) -> Screen:
        return await self._judge(responder.caller, action, DrillSet())

    async def _start(self, caller: Caller, topic: str | None) -> Screen:
        first = topic or await drills.latest_topic(self.app, caller)
        return await self._ask(caller, first, DrillSet(is_mixed=not topic))

    async def _ask(self, caller: Caller, topic: str, so_far: DrillSet) -> Screen:
        if not so_far.answered:
            with self.app.worker.backlog.admit(caller.id):
                await grading.grade_now(self.app, caller.id)
        return question(self.features, await drills.ask(self.app, caller, topic, so_far), so_far)

    async def _judge(
        self, caller: Caller, picked: PickMove | AnswerDrill, so_far: DrillSet
    ) -> Screen:
        asked = Drill(picked.topic, picked.position, picked.day)
        given = await drills.answer(self.app, caller, asked, picked.move)
        return answer(self.features, asked, given, so_far)


FEATURE = Feature(DrillsCog, home=[DrillsHome()], help=[CoachingHelp()])
