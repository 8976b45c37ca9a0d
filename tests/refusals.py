"""Every refusal that a player can meet."""

import bot.feature_list  # noqa: F401 (it imports them all)
from core.admin.voiding import AlreadyOver
from core.errors import Refusal


def causes(base=Refusal):
    """The subclasses that are raised, as opposed to those that only group others."""
    found = [each for cause in base.__subclasses__() for each in causes(cause) or [cause]]
    return [each for each in found if each is not AlreadyOver]  # Only the host meets that one.
