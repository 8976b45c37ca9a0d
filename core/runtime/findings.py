"""What an audit found, and how it reads tables of any size."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeAlias

import sqlalchemy as sa

from core.errors import Refusal
from core.storage.rows import Query
from core.storage.schema import players
from core.storage.transactions import Reader, Result
from core.text import echo

Values: TypeAlias = sa.Row[*tuple[Any, ...]]

PROBLEMS_KEPT = 100
ROWS_AT_A_TIME = 1000

_PLAYER = re.compile(r"Player (\d+)")  # how the subject of a finding about a player starts

# What a corrupt row can raise. Errors from the database itself are not included.
_CORRUPTION_ERRORS = (ArithmeticError, AttributeError, LookupError, Refusal, TypeError, ValueError)


@dataclass
class Report:
    players: int = 0
    games: int = 0
    entries: int = 0
    problem_count: int = 0
    problems: list[str] = field(default_factory=list)  # the first PROBLEMS_KEPT
    subjects: set[str] = field(default_factory=set)  # those with a problem
    erasing: set[int] = field(default_factory=set)  # players whose rows are partly removed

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
        except _CORRUPTION_ERRORS as error:
            findings.add(f"a row is corrupt ({type(error).__name__}: {echo(str(error), 80)})")


@dataclass(frozen=True, slots=True)
class Findings:
    report: Report
    subject: str

    def add(self, problem: str) -> None:
        about = _PLAYER.match(self.subject)
        if about and int(about[1]) in self.report.erasing:
            return
        self.report.subjects.add(self.subject)
        self.report.add(f"{self.subject}: {problem}.")

    def require(self, test: object, problem: str) -> None:
        if not test:
            self.add(problem)

    def compare(self, name: str, stored: object, recounted: object) -> None:
        if stored != recounted:
            self.add(f"{name} is {_quoted(stored)}, but should be {_quoted(recounted)}")


def count_rows(tx: Reader, table: sa.Table, *tests: sa.ColumnElement[bool]) -> int:
    return int(tx.query(sa.select(sa.func.count()).select_from(table).where(*tests)).scalar_one())


@contextmanager
def stream(tx: Reader, query: Query) -> Iterator[Iterable[Values]]:
    """The query's rows, a few at a time, so that a table of any size fits in memory."""

    def rows(result: Result) -> Iterator[Values]:
        for some in result.partitions():
            yield from some
            tx.release_rows()

    with tx.query(query.execution_options(yield_per=ROWS_AT_A_TIME)) as result:
        yield rows(result)


class Groups:
    """Sorted rows, grouped by some columns. Ask for each owner's rows in the same order."""

    def __init__(self, rows: Iterable[Values], *columns: str) -> None:
        self._key = attrgetter(*columns)
        self._groups = groupby(rows, self._key)
        self._next: tuple[object, Iterator[Values]] | None = None

    def of(self, owner: Values) -> Iterable[Values]:
        self._next = self._next or next(self._groups, None)
        if not self._next or self._next[0] != self._key(owner):
            return ()
        (_, rows), self._next = self._next, None
        return rows


def players_with(tx: Reader, query: Query) -> Iterator[tuple[Values, Iterable[Values]]]:
    """Each row of `players`, with that player's rows of a query that is in order of `user_id`."""
    with stream(tx, query) as rows, stream(tx, players.select().order_by("user_id")) as accounts:
        groups = Groups(rows, "user_id")
        for account in accounts:
            yield account, groups.of(account)


def _quoted(value: object) -> str:
    return "empty" if value in (None, "") else echo(str(value), 200)
