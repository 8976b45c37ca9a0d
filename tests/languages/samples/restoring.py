"""What is said after a restore."""

from bot.feature_list import FEATURES
from bot.features import fairness
from core.history.fairness import Fairness
from tests.largest import ID


def renewed_secrets():
    yield fairness.overview(FEATURES, ID, Fairness("f" * 64, "", [], None, 1_900_000_000))
