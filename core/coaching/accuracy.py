"""A player's share of best decisions, in hundredths of a percent."""

import sqlalchemy as sa

GRADES_KEPT = 200
GRADES_NEEDED = 50


def accuracy(grades: str) -> int | None:
    """None until there are enough grades."""
    return grades.count("1") * 10_000 // len(grades) if len(grades) >= GRADES_NEEDED else None


def accuracy_column(grades: sa.ColumnElement[str]) -> sa.ColumnElement[int]:
    """The same, in SQL."""
    total = sa.func.length(grades, type_=sa.Integer)
    best = sa.func.length(sa.func.replace(grades, "0", ""), type_=sa.Integer)
    return sa.case((total >= GRADES_NEEDED, best * 10_000 // total))
