"""A shared round inside a transaction: loading it, moving it along, and what it looks like."""

from __future__ import annotations

from dataclasses import dataclass

import sqlalchemy as sa

from core.modes.tables.refusals import TableGone
from core.services.accounts import known_account
from core.services.erasure import erase_if_leaving
from core.services.lifecycle import end_game, settle_round
from core.services.replay import FORCED, add_round_move, replay_round
from core.shuffle import fingerprint, shuffle
from core.storage.games import load_game, save_game, save_seat
from core.storage.ledger import post
from core.storage.rows import EntryKind, Game, State, Table
from core.storage.schema import members, seats, tables
from core.storage.tx import Tx
from core.storage.writes import Write
from core.twentyone import Game21View

WAIT = 60  # seconds in the lobby, and for each move


@dataclass(frozen=True, slots=True)
class Seated:
    name: str | None  # None once the player is deleted
    wager: int


@dataclass(frozen=True, slots=True)
class TableState:
    table: Table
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
    tx: Tx
    table: Table
    game: Game

    @classmethod
    def load(cls, tx: Tx, game_id: int, *, lock: bool, newest: bool = True) -> SharedRound:
        """This round or, with `newest`, the last of those that followed it in its message."""
        while True:
            query = sa.select(tables).filter_by(game_id=game_id)
            row = tx.query(query.with_for_update() if lock else query).mappings().first()
            if not row:
                raise TableGone
            table = Table(**row)
            if not (newest and table.next_id):
                break
            game_id = table.next_id
        game = load_game(tx, game_id)
        assert game, "a foreign key keeps it"
        return cls(tx, table, game)

    def catch_up(self) -> None:
        """Do what the clock has decided, so that a late press cannot beat the deadline."""
        game, now = self.game, self.tx.now
        if game.deadline is None or game.deadline > now:
            return
        if game.state is State.LOBBY:
            self.deal()
        else:
            self.force_holds(idle_by=now)

    def deal(self) -> None:
        game = self.game
        if not game.seats:
            end_game(self.tx, game, State.CLOSED)
            self.save_table()
            return
        game.phrase = "|".join(seat.seat_phrase for seat in game.seats)
        game.deck, game.state = str(shuffle(game.secret, game.phrase)), State.OPEN
        for seat in game.seats:
            seat.seat_phrase, seat.idle_at = "", self.tx.now + WAIT
        self._advance()

    def play(self, at: int, move: str) -> None:
        add_round_move(self.game, at, move)
        self.game.seats[at].idle_at = self.tx.now + WAIT
        self._advance()

    def force_holds(self, idle_by: int | None = None) -> None:
        """Hold for the seats that are idle by this time, or for all that are still playing."""
        for at, seat in enumerate(self.game.seats):
            if seat.idle_at is not None and (idle_by is None or seat.idle_at <= idle_by):
                add_round_move(self.game, at, FORCED)
        self._advance()

    def unseat(self, at: int) -> None:
        """Refund a seat in the lobby."""
        seat = self.game.seats.pop(at)
        account = known_account(self.tx, seat.user_id)
        refund = EntryKind.REFUND
        post(self.tx, account, refund, seat.wager, in_play=-seat.wager, game_id=seat.game_id)
        self.tx.execute(seats.delete().filter_by(game_id=seat.game_id, position=seat.position))
        self.save_table()
        erase_if_leaving(self.tx, account)

    def save_table(self, *, changed: bool = True) -> None:
        """`changed` is whether the message must be drawn again."""
        self.table.version += changed
        changing = ("version", "channel_id", "message_id", "next_id")
        values = {key: vars(self.table)[key] for key in changing}
        self.tx.queue(Write.UPDATE_TABLE, values | {"key_game_id": self.game.id})

    def _advance(self) -> None:
        game, played = self.game, replay_round(self.game)
        self.save_table()
        if played.is_over:
            settle_round(self.tx, game, played)
            for seat in game.seats:
                erase_if_leaving(self.tx, known_account(self.tx, seat.user_id))
            return
        for seat, player in zip(game.seats, played.players, strict=True):
            if player.is_done:
                seat.idle_at = None
            save_seat(self.tx, seat)
        game.deadline = min(seat.idle_at for seat in game.seats if seat.idle_at is not None)
        save_game(self.tx, game)

    def state(self) -> TableState:
        """What everyone may see. In a write, flush first: the names are read back."""
        game, table = self.game, self.table
        ids = [user_id for user_id in (table.host_id, *(s.user_id for s in game.seats)) if user_id]
        query = sa.select(members.c.user_id, members.c.name).filter_by(scope=table.guild_id)
        names = {row[0]: row[1] for row in self.tx.query(query.where(members.c.user_id.in_(ids)))}
        previous = None
        if game.state is State.LOBBY and table.previous_id:
            previous = self.load(self.tx, table.previous_id, lock=False, newest=False).state()
        return TableState(
            table=table,
            state=game.state,
            ply=game.ply,
            deadline=game.deadline,
            fingerprint=fingerprint(game.secret),
            secret=game.secret.hex() if game.state is State.FINISHED else None,
            host=names.get(table.host_id),
            seats=[Seated(names.get(seat.user_id), seat.wager) for seat in game.seats],
            view=replay_round(game).view() if game.deck else None,
            previous=previous,
        )
