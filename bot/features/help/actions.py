"""The buttons of /help, which anyone may press."""

from bot.framework.actions import Action


class Start(Action, code="start"):
    """Starts a game for whoever presses it."""

    kind: str


class ShowHelp(Action, code="help"):
    page: str
