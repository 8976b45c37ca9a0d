"""The daily deal's own button. Its board uses Solitaire's."""

from bot.framework.actions import OnGame


class Share(OnGame, code="daily.share"): ...
