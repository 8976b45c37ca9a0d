"""Why a role cannot be the prize."""

from bot.framework.refusals import add_wordings
from bot.framework.translation import N_
from core.errors import Refusal


class CannotGiveRole(Refusal): ...


class RoleNotGivable(Refusal): ...


class RoleModerates(Refusal): ...


add_wordings(
    {
        CannotGiveRole: N_(
            "To make a role the prize, you need Manage Roles and a role that ranks above it."
        ),
        RoleNotGivable: N_(
            "The prize cannot be the role that everyone has, or one that an integration manages."
        ),
        RoleModerates: N_(
            "The prize cannot be a role with a moderating permission, even in one channel."
        ),
    }
)
