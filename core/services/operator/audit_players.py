"""Auditing one player's statistics and standings against their seats and their ledger."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

import sqlalchemy as sa

from core.cards import Deck, Hand
from core.services.operator.audit_ledger import Books
from core.services.operator.findings import Findings, Row
from core.services.replay import FORCED
from core.storage.boards import (
    GLOBAL,
    GRADES_KEPT,
    GRADES_NEEDED,
    HIDDEN,
    LAST_SEASON,
    Board,
    daily_board,
)
from core.storage.rows import Kind
from core.storage.schema import games, players, seats
from core.twentyone import Game21, Move, Outcome, odds

SEATS = (
    sa.select(seats, games.c.kind, games.c.deck, games.c.moves)
    .join_from(seats, games)
    .join(players)
    .order_by(seats.c.user_id, seats.c.number)
)


@dataclass(frozen=True, slots=True)
class _Position:
    """Equal to any other with the same points, which has the same odds."""

    points: tuple[int, ...]
    face_up: Hand = field(compare=False)
    hand: Hand = field(compare=False)


def _position(played: Game21) -> _Position:
    face_up, hand = played.view().face_up, played.players[0].hand
    points = *(card.points for card in face_up), 0, *sorted(card.points for card in hand)
    return _Position(points, face_up, hand)


@lru_cache(maxsize=30_000)  # Solving positions is most of an audit's work.
def _best_moves(position: _Position) -> tuple[Move, ...]:
    found = odds(position.face_up, position.hand)
    return tuple(move for move in Move if not found.cost(move))


@dataclass
class History:
    """What a player's seats add up to."""

    totals: Counter[str] = field(default_factory=Counter)  # by column of `players`
    bests: dict[str, int] = field(default_factory=dict)  # likewise, for those that can be empty
    wagers: dict[int, int] = field(default_factory=dict)  # those in play, by game
    open: dict[str, int] = field(default_factory=dict)  # games, by kind
    last: dict[str, int] = field(default_factory=dict)  # the last game to end, by kind
    dailies: dict[str, int] = field(default_factory=dict)  # scores, by board
    # A deck and its graded moves. Each has one at least, so these cover the grades that are kept.
    graded: deque[tuple[str, list[str]]] = field(default_factory=lambda: deque(maxlen=GRADES_KEPT))

    @classmethod
    def of(cls, findings: Findings, own_seats: Iterable[Row]) -> Self:
        """`own_seats` are one player's, from SEATS."""
        history, number = cls(), 0
        for seat in own_seats:
            history._keep_best("daily_day", seat.day)
            if seat.number is None:
                history.open[seat.kind] = seat.game_id
                if seat.wager:
                    history.wagers[seat.game_id] = seat.wager
                continue
            if seat.number != number + 1:
                findings.add(f"game number {number + 1} is missing from their history")
            number = seat.number
            history.totals["games"] += 1
            history.last[seat.kind] = seat.game_id
            if seat.outcome:
                history._add_round(seat)
            elif seat.score is not None:
                history._add_solitaire(seat)
        return history

    def grades(self) -> str:
        grades = ""
        for deck, moves in reversed(self.graded):
            if len(grades) >= GRADES_KEPT:
                break
            played, marks = Game21.deal(Deck.parse(deck), 1), ""
            for move in map(Move, moves):
                marks += "1" if move in _best_moves(_position(played)) else "0"
                played = played.play(move)
            grades = marks + grades
        return grades[-GRADES_KEPT:]

    def _keep_best(self, name: str, value: int | None) -> None:
        if value is not None:
            self.bests[name] = max(value, self.bests.get(name, value))

    def _add_round(self, seat: Row) -> None:
        totals, outcome = self.totals, Outcome(seat.outcome)
        gain = outcome.payout(seat.wager) - seat.wager
        totals[outcome] += 1
        totals["net"] += gain
        totals["biggest_win"] = max(totals["biggest_win"], gain)
        if outcome is not Outcome.TIE:
            totals["streak"] = totals["streak"] + 1 if outcome is Outcome.WIN else 0
        totals["best_streak"] = max(totals["best_streak"], totals["streak"])
        if seat.kind == Kind.TWENTYONE and not seat.ungraded:
            unaided = [move.partition(":")[2] for move in seat.moves.split()[: seat.hinted_at]]
            if chosen := [move for move in unaided if move != FORCED]:
                self.graded.append((seat.deck, chosen))

    def _add_solitaire(self, seat: Row) -> None:
        self.totals["solitaire_games"] += 1
        self.totals["solitaire_total"] += seat.score
        self._keep_best("solitaire_best", seat.score)
        if seat.kind == Kind.DAILY:
            self.dailies[daily_board(seat.day)] = seat.score
        elif seat.hinted_at is None:
            self._keep_best("solitaire_ranked", seat.score)


def check_player(findings: Findings, player: Row, books: Books, history: History) -> None:
    totals, latest = history.totals, history.last | history.open
    for game_id in books.wagers.keys() | history.wagers.keys():
        taken, seated = books.wagers.get(game_id, 0), history.wagers.get(game_id, 0)
        findings.compare(f"the ledger's unsettled wager on game {game_id}", taken, seated)
    rounds = sum(totals[outcome] for outcome in Outcome)
    findings.compare("the count of entries that settle a round", books.settled, rounds)

    recounted: dict[str, object] = {
        "wins": totals[Outcome.WIN],
        "ties": totals[Outcome.TIE],
        "losses": totals[Outcome.LOSE],
        "last_round": latest.get(Kind.TWENTYONE, 0),
        "last_solitaire": latest.get(Kind.SOLITAIRE, 0),
        # A returning player brings these two from before their deletion.
        "rebought_at": books.rebought_at or player.rebought_at,
        "daily_day": history.bests.get("daily_day", player.daily_day),
    }
    for name in ("bankroll", "in_play", "peak", "entries", "rebuys"):
        recounted[name] = getattr(books, name)
    for name in ("games", "net", "biggest_win", "streak", "best_streak"):
        recounted[name] = totals[name]
    for name in ("solitaire_games", "solitaire_total"):
        recounted[name] = totals[name]
    for name in ("solitaire_best", "solitaire_ranked"):
        recounted[name] = history.bests.get(name)
    for name, value in recounted.items():
        findings.compare(name, getattr(player, name), value)
    findings.compare("grades", player.grades, history.grades())
    if player.leaving and Kind.TABLE not in history.open:
        findings.add("they asked to be deleted, and sit at no table")


def check_standings(
    findings: Findings,
    player: Row,
    books: Books,
    history: History,
    members: Iterable[Row],
    standings: Iterable[Row],
    today: int,
) -> None:
    seen = {member.scope: member.seen_day for member in members}
    has_played = player.last_seen or history.open or history.last
    home = [HIDDEN if player.hidden else GLOBAL] if has_played else []
    findings.compare("their global scope", [scope for scope in seen if scope <= GLOBAL], home)

    grades = player.grades
    values: dict[str, int | None] = {
        Board.BANKROLL: books.bankroll + books.in_play,
        Board.STREAK: history.totals["best_streak"] or None,
        Board.SOLITAIRE: history.bests.get("solitaire_ranked"),
        Board.SKILL: None,
        LAST_SEASON: books.last_season,
    }
    if len(grades) >= GRADES_NEEDED:
        values[Board.SKILL] = 10_000 * grades.count("1") // len(grades)
    values |= history.dailies

    # Older daily boards are cleared away, and only the leaders are on last season's.
    current = (*Board, daily_board(today), daily_board(today - 1))
    due = {(scope, board) for scope in seen for board in current if values.get(board) is not None}
    for row in standings:
        due.discard((row.scope, row.board))
        name = f"their {row.board} standing in scope {row.scope}"
        findings.compare(name, row.value, values.get(row.board) if row.scope in seen else None)
        if row.scope > GLOBAL and row.board != LAST_SEASON:
            findings.compare(f"the day of {name}", row.seen_day, seen.get(row.scope))
    for scope, board in sorted(due):
        findings.add(f"their {board} standing in scope {scope} is missing")
