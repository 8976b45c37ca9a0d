"""The rules that a host may change."""

from dataclasses import dataclass

from core.money import TABLE_LIMIT


@dataclass(frozen=True, slots=True)
class HouseRules:
    table_limit: int = TABLE_LIMIT  # cents
    rebuy_wait: int = 3600  # seconds
