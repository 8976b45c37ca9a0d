"""Auditing one game: its deck, its moves and what its seats say came of them."""

import sqlalchemy as sa

from core.services.operator.findings import Findings, Row
from core.services.replay import replay_round, replay_solitaire
from core.shuffle import shuffle
from core.storage.rows import Game, Kind, State
from core.storage.schema import dailies, games, seats, tables
from core.storage.tx import game_from

GAMES = (
    sa.select(
        games,
        seats,
        tables.c.game_id.label("table_id"),
        dailies.c.secret.label("daily_secret"),
    )
    .select_from(games)
    .outerjoin(seats, seats.c.game_id == games.c.id)
    .outerjoin(tables, tables.c.game_id == games.c.id)
    .outerjoin(dailies, dailies.c.day == seats.c.day)
    .order_by(games.c.id, seats.c.position)
)
_OWN_COLUMNS = len(games.c) + len(seats.c)


def check_game(findings: Findings, rows: list[Row]) -> None:
    """`rows` are one game's, from GAMES."""
    game, *others = (game_from(row[:_OWN_COLUMNS]) for row in rows)  # type: ignore[arg-type]
    game.seats += [other.seat for other in others]
    is_table = game.kind is Kind.TABLE
    if not is_table and len(game.seats) != 1:
        findings.add(f"it has {len(game.seats)} seats, not one")
        return
    findings.require(is_table == bool(rows[0].table_id), "its kind and its table disagree")
    findings.require(game.is_over == (game.ended_at is not None), "its state and end disagree")
    is_timed = game.kind in (Kind.TABLE, Kind.DAILY) and not game.is_over
    findings.require(is_timed == (game.deadline is not None), "its state and deadline disagree")
    if game.kind is Kind.DAILY:
        findings.require(game.secret == rows[0].daily_secret, "it is not its day's deal")
    _check_seats(findings, game)

    if is_table and game.state in (State.LOBBY, State.CLOSED):
        _check_undealt(findings, game)
        return
    if game.deck != str(shuffle(game.secret, game.phrase)):
        findings.add("its deck does not come from its secret and phrase")
    if game.kind in (Kind.TWENTYONE, Kind.TABLE):
        _check_round(findings, game)
    else:
        _check_solitaire(findings, game)


def _check_seats(findings: Findings, game: Game) -> None:
    for seat in game.seats:
        name = f"seat {seat.position}"
        if seat.user_id is None and not (game.kind is Kind.TABLE and game.is_over):
            findings.add(f"{name} has no player")
        open_as = f"{game.kind}:{seat.day}" if game.kind is Kind.DAILY else game.kind
        findings.compare(f"{name}'s open_as", seat.open_as, None if game.is_over else open_as)
        if game.is_over != (seat.number is not None):
            findings.add(f"its state and {name}'s place in history disagree")
        if bool(seat.wager) != (game.kind in (Kind.TWENTYONE, Kind.TABLE)):
            findings.add(f"{name} has a wager of {seat.wager}")
        if seat.ungraded and not (game.kind is Kind.TWENTYONE and game.is_over):
            findings.add(f"{name} waits for a grade that it cannot get")


def _check_undealt(findings: Findings, game: Game) -> None:
    has_results = any(seat.outcome or seat.score is not None for seat in game.seats)
    findings.require(not (game.deck or game.moves or has_results), "it was played, but not dealt")
    findings.require(not (game.is_over and game.seats), "it closed with players seated")


def _check_round(findings: Findings, game: Game) -> None:
    played = replay_round(game)
    findings.compare("its state", game.state, State.FINISHED if played.is_over else State.OPEN)
    for at, seat in enumerate(game.seats):
        name = f"seat {seat.position}"
        outcome = played.outcome(at) if played.is_over else None
        findings.compare(f"{name}'s outcome", seat.outcome, outcome)
        findings.compare(f"{name}'s score", seat.score, None)
        is_awaited = game.kind is Kind.TABLE and not played.players[at].is_done
        if is_awaited != (seat.idle_at is not None):
            findings.add(f"{name}'s hand and its time limit disagree")


def _check_solitaire(findings: Findings, game: Game) -> None:
    played = replay_solitaire(game)
    states = (State.FINISHED,) if played.is_over else (State.OPEN, State.CLOSED)
    findings.require(game.state in states, f"its moves do not leave it {game.state}")
    findings.compare("its score", game.seat.score, played.score)
    findings.compare("its outcome", game.seat.outcome, None)
