"""The Rebuy button."""

from bot.framework.actions import Owned


class Rebuy(Owned, code="rebuy"): ...
