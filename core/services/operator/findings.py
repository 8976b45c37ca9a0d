"""What an audit found, and how it reads tables of any size."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeAlias

import sqlalchemy as sa

from core.errors import Refusal, echo
from core.storage.tx import Tx

Row: TypeAlias = sa.Row[*tuple[Any, ...]]

PROBLEMS_KEPT = 100
ROWS_AT_A_TIME = 1000

# What nonsense in a row can raise. An error from the database itself is not among them.
_NONSENSE = (ArithmeticError, AttributeError, LookupError, Refusal, TypeError, ValueError)


@dataclass
class Report:
    players: int = 0
    games: int = 0
    entries: int = 0
    problem_count: int = 0
    problems: list[str] = field(default_factory=list)  # the first PROBLEMS_KEPT

    def add(self, problem: str) -> None:
        self.problem_count += 1
        if len(self.problems) < PROBLEMS_KEPT:
            self.problems.append(problem)

    @contextmanager
    def about(self, subject: str) -> Iterator["Findings"]:
        """Check one game or player. A row that makes no sense is a finding like any other."""
        findings = Findings(self, subject)
        try:
            yield findings
        except _NONSENSE as error:
            findings.add(f"a row is corrupt ({type(error).__name__}: {echo(str(error), 80)})")


@dataclass(frozen=True, slots=True)
class Findings:
    report: Report
    subject: str

    def add(self, problem: str) -> None:
        self.report.add(f"{self.subject}: {problem}.")

    def require(self, test: object, problem: str) -> None:
        if not test:
            self.add(problem)

    def compare(self, name: str, stored: object, recounted: object) -> None:
        if stored != recounted:
            self.add(f"{name} is {_shown(stored)}, but should be {_shown(recounted)}")


def _shown(value: object) -> str:
    return "empty" if value in (None, "") else echo(str(value), 200)


@contextmanager
def stream(tx: Tx, query: sa.Executable) -> Iterator[Iterable[Row]]:
    """The query's rows, fetched a few at a time."""
    with tx.connection.execute(query.execution_options(yield_per=ROWS_AT_A_TIME)) as rows:
        yield rows


class ByPlayer:
    """Rows in order of `user_id`, handed out as each of those players comes up."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._groups = groupby(rows, attrgetter("user_id"))
        self._next: tuple[int, Iterator[Row]] | None = None

    def of(self, user_id: int) -> Iterable[Row]:
        self._next = self._next or next(self._groups, None)
        if not self._next or self._next[0] != user_id:
            return ()
        (_, rows), self._next = self._next, None
        return rows
