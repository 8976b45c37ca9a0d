"""The button that starts a game for whoever presses it."""

from bot.framework.actions import Action


class Start(Action, code="start"):
    kind: str
