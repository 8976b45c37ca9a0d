"""A round at a table inside a transaction: loading it, moving it along, and what it looks like."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

import sqlalchemy as sa

from core.modes.lifecycle import end_game, set_deadline
from core.modes.solo21.mode import finish_round
from core.modes.solo21.replay import FORCED, add_move, replay
from core.modes.stakes import refund
from core.modes.tables.refusals import TableGone
from core.modes.tables.schema import TableRound, Turn, table_rounds, table_turns
from core.players.erasure import erase_if_leaving
from core.shuffle import fingerprint
from core.storage.games import load_game
from core.storage.rows import Game, Seat, State
from core.storage.schema import members
from core.storage.statements import row_from
from core.storage.transactions import Reader, Writer
from core.twentyone import Game21View

WAIT = 60  # seconds in the lobby, and for each move


@dataclass(frozen=True, slots=True)
class Seated:
    name: str | None  # None once the player is deleted
    wager: int


@dataclass(frozen=True, slots=True)
class TableState:
    table: TableRound
    state: State
    ply: int
    deadline: int | None
    fingerprint: str
    secret: str | None  # once the round is over
    host: str | None
    seats: list[Seated]
    view: Game21View | None  # None until the deal
    previous: TableState | None  # in a lobby, the round before


@dataclass
class SharedRound:
    table: TableRound
    game: Game
    turns: dict[int, Turn]  # by the seat's position

    @classmethod
    def load(cls, tx: Reader, game_id: int, *, lock: bool = False, newest: bool = True) -> Self:
        """This round or, with `newest`, the last of those that followed it in its message."""
        while True:
            query = sa.select(table_rounds).filter_by(game_id=game_id)
            row = tx.query(query.with_for_update() if lock else query).first()
            if not row:
                raise TableGone
            table = row_from(TableRound, row)
            if not (newest and table.next_id):
                break
            game_id = table.next_id
        game = load_game(tx, game_id)
        assert game, "a foreign key keeps it"
        turns = tx.query(sa.select(table_turns).filter_by(game_id=game_id))
        return cls(table, game, {row.position: row_from(Turn, row) for row in turns})

    @property
    def deadline(self) -> int | None:
        times = (turn.idle_at for turn in self.turns.values() if turn.idle_at is not None)
        return min(times, default=self.table.deal_at)

    def turn_of(self, at: int) -> Turn | None:
        return self.turns.get(self.game.seats[at].position)

    def catch_up(self, tx: Writer) -> None:
        """Do what the clock has decided, so that a late press cannot beat the deadline."""
        if self.deadline is None or self.deadline > tx.now:
            return
        if self.game.state is State.LOBBY:
            self.deal(tx)
        else:
            self.force_holds(tx, idle_by=tx.now)

    def deal(self, tx: Writer) -> None:
        """With nobody seated, this closes the table."""
        game, self.table.deal_at = self.game, None
        if not game.seats:
            end_game(tx, game, State.CLOSED)
            self.mark_changed(tx)
            return
        game.phrase = "|".join(self.turns[seat.position].phrase for seat in game.seats)
        game.deck, game.state = str(tx.shuffle(game.secret, game.phrase)), State.OPEN
        for turn in self.turns.values():
            turn.phrase, turn.idle_at = "", tx.now + WAIT
        self._advance(tx)

    def play(self, tx: Writer, at: int, move: str) -> None:
        add_move(self.game, at, move)
        self.turns[self.game.seats[at].position].idle_at = tx.now + WAIT
        self._advance(tx)

    def force_holds(self, tx: Writer, idle_by: int | None = None) -> None:
        """Hold for the seats that are idle by this time, or for all that are still playing."""
        for at in range(len(self.game.seats)):
            turn = self.turn_of(at)
            if turn and turn.idle_at is not None and (idle_by is None or turn.idle_at <= idle_by):
                add_move(self.game, at, FORCED)
        self._advance(tx)

    def unseat(self, tx: Writer, at: int) -> None:
        """Refund a seat in the lobby."""
        seat = self.game.seats.pop(at)
        del self.turns[seat.position]
        refund(tx, seat)
        tx.delete(seat)
        self.mark_changed(tx)
        self._let_go(tx, seat)

    def mark_changed(self, tx: Writer) -> None:
        """Its message must be drawn again."""
        self.table.version += 1
        tx.save(self.table)

    def _advance(self, tx: Writer) -> None:
        game, played = self.game, replay(self.game)
        tx.save(game)
        self.mark_changed(tx)
        for seat, player in zip(game.seats, played.players, strict=True):
            if not player.is_done:
                tx.save(self.turns[seat.position])
            elif turn := self.turns.pop(seat.position, None):
                tx.delete(turn)
        if self.deadline is not None:
            set_deadline(tx, game, self.deadline)
            return
        tx.lock_players(seat.user_id for seat in game.seats if seat.user_id)
        finish_round(tx, game, played)
        for seat in game.seats:
            self._let_go(tx, seat)

    def _let_go(self, tx: Writer, seat: Seat) -> None:
        if erase_if_leaving(tx, seat.user_id) and seat.user_id == self.table.host_id:
            self.table.host_id = None

    def state(self, tx: Reader) -> TableState:
        """What everyone may see. In a write, flush first: the names are read back."""
        game, table = self.game, self.table
        ids = [user_id for user_id in (table.host_id, *(s.user_id for s in game.seats)) if user_id]
        query = sa.select(members.c.user_id, members.c.name).filter_by(scope=table.guild_id)
        names = {row[0]: row[1] for row in tx.query(query.where(members.c.user_id.in_(ids)))}
        previous = None
        if game.state is State.LOBBY and table.previous_id:
            previous = self.load(tx, table.previous_id, newest=False).state(tx)
        return TableState(
            table=table,
            state=game.state,
            ply=game.ply,
            deadline=self.deadline,
            fingerprint=fingerprint(game.secret),
            secret=game.secret.hex() if game.state is State.FINISHED else None,
            host=names.get(table.host_id),
            seats=[Seated(names.get(seat.user_id), seat.wager) for seat in game.seats],
            view=replay(game).view() if game.deck else None,
            previous=previous,
        )
