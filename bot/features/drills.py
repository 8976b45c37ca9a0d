"""/drill: a question on one position, and the coach's answer."""

from functools import partial

from discord import app_commands
from discord.app_commands import Choice, locale_str

from bot.framework.actions import Action, Owned
from bot.framework.features import Feature, FeatureBot, FeatureCog, Features, HelpPage
from bot.framework.markup import lines, small
from bot.framework.responder import Responder
from bot.framework.router import Interaction, on_press
from bot.framework.screen import BLUE, Button, Screen, Tone
from core.coaching import drills
from core.coaching.drills import Answer, Drill
from core.translation import N_, _, ngettext


class NextDrill(Action, code="drill.next"):
    topic: str


class AnswerDrill(Owned, code="drill.answer"):
    topic: str
    day: int
    position: str
    move: str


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


class DrillsHelp(HelpPage):
    name = "drills"
    order = 57

    def title(self) -> str:
        return _("Drills")

    def summary(self) -> str:
        return _("Practise until your mistakes are gone")

    def text(self, features: Features) -> str:
        return lines(
            _("`/drill` shows one position. Pick a move, and the coach explains the best one."),
            _("- Your own mistakes from finished games come first."),
            _("- Each returns the next day, until you have got it right on two days."),
            _("- Then come new positions, where a common habit is wrong."),
            "",
            _("Only you see a drill. It moves no money and no leaderboard."),
        )

    def buttons(self, features: Features) -> list[Button]:
        return [Button(game.title(), NextDrill(topic)) for topic, game in features.drills.items()]


class DrillsCog(FeatureCog):
    def __init__(self, bot: FeatureBot) -> None:
        super().__init__(bot)
        topics = [Choice(name=locale_str(name), value=name) for name in self.features.drills]
        app_commands.choices(game=topics)(self.drill)

    @app_commands.command(description=N_("Practise on your own mistakes, with nothing at stake"))
    @app_commands.describe(game=N_("What to practise. The Game of 21, if left out"))
    async def drill(self, interaction: Interaction, game: str = "21") -> None:
        await self.answer(
            interaction, lambda responder: self._ask(responder, game), is_private=True
        )

    @on_press
    async def ask_next(self, responder: Responder, action: NextDrill) -> Screen:
        return await self._ask(responder, action.topic)

    @on_press
    async def judge(self, responder: Responder, action: AnswerDrill) -> Screen:
        asked = Drill(action.topic, action.position, action.day)
        given = await drills.answer(self.app, responder.caller, asked, action.move)
        return answer(self.features, asked, given)

    async def _ask(self, responder: Responder, topic: str) -> Screen:
        caller = responder.caller
        return question(self.features, caller.id, await drills.ask(self.app, caller, topic))


FEATURE = Feature(DrillsCog, help=[DrillsHelp()])
