"""The buttons of a drill."""

from bot.framework.actions import Action, Owned


class NextDrill(Action, code="drill.next"):
    topic: str


class AnswerDrill(Owned, code="drill.answer"):
    topic: str
    day: int
    position: str
    move: str
