"""Players' text, in the current language. The names are those that Babel extracts by default.

Write whole sentences with named placeholders. Text that is defined at import time is marked with
`N_`, and passed through `_` when it is shown.
"""

from contextvars import ContextVar
from gettext import NullTranslations

_ENGLISH = NullTranslations()

translations: ContextVar[NullTranslations] = ContextVar("translations", default=_ENGLISH)


def current_language() -> str:
    """Its code, such as `pt_BR`."""
    return translations.get().info().get("language", "en")


def _(message: str, /, **values: object) -> str:
    """Translate and fill in: `_("Bankroll {amount}", amount="$5.00")`."""
    return translations.get().gettext(message).format_map(values)


def ngettext(singular: str, plural: str, number: int, /, **values: object) -> str:
    """The form that suits `number`, which fills the placeholder `{count}`."""
    message = translations.get().ngettext(singular, plural, number)
    return message.format_map({"count": f"{number:,}"} | values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For a short message that could be translated in more than one way."""
    return translations.get().pgettext(context, message).format_map(values)


def N_(message: str, /) -> str:
    """Mark a message for extraction, without translating it yet."""
    return message
