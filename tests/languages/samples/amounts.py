"""Amounts that are typed."""

from bot.framework import amounts
from core.money import Ambiguous


def typed_amounts():
    amounts.words()  # Read, and never shown.
    yield str(Ambiguous(999_999))
