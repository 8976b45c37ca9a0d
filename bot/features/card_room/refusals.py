"""Why a role cannot be the prize."""

from core.errors import Refusal
from core.translation import N_


class CannotGiveRole(Refusal):
    _sentence = N_(
        "To make a role the prize, you need Manage Roles and a role that ranks above it."
    )


class RoleNotGivable(Refusal):
    _sentence = N_(
        "The prize cannot be the role that everyone has, or one that an integration manages."
    )


class RoleModerates(Refusal):
    _sentence = N_("The prize cannot be a role with a moderating permission, even in one channel.")
