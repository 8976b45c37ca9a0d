"""Blackjack Solitaire. The daily deal starts elsewhere, and is played through here."""

from dataclasses import dataclass

from core.runtime.app import Caller, moves, reads
from core.services.accounts import account_for, visit
from core.services.lifecycle import Note, end_game, new_solo_game, own_game
from core.services.replay import replay_solitaire
from core.solitaire import SolitaireView
from core.storage.boards import daily_board
from core.storage.games import add_game, save_game
from core.storage.rows import Account, Game, Kind, State
from core.storage.tx import Tx
from core.storage.writes import Write


@dataclass(frozen=True, slots=True)
class Layout:
    user_id: int
    game_id: int
    ply: int
    view: SolitaireView
    is_over: bool
    score: int | None  # None while open, and for a game that was given up or ran out of time
    hinted: bool
    day: int | None  # for the daily deal
    note: Note | None = None


def layout(caller: Caller, game: Game, note: Note | None = None) -> Layout:
    seat, view = game.seat, replay_solitaire(game).view()
    hinted = seat.hinted_at is not None
    return Layout(
        caller.id, game.id, game.ply, view, game.is_over, seat.score, hinted, seat.day, note
    )


def close_if_late(tx: Tx, game: Game) -> None:
    if game.deadline is not None and game.deadline <= tx.now:
        end_game(tx, game, State.CLOSED)


@reads
def look(tx: Tx, caller: Caller, game_id: int, ply: int | None = None) -> Layout:
    """The game; but if it is no longer open at `ply`, the current state with a note."""
    game = own_game(tx, caller.id, game_id, Kind.SOLITAIRE, Kind.DAILY)
    return (None if ply is None else _instead(tx, caller, game, ply)) or layout(caller, game)


@moves
def deal(tx: Tx, caller: Caller, after: int | None = None) -> Layout:
    """Deal, unless a game is open. A button gives `after`: the latest game that it knew of."""
    account = visit(tx, caller)
    if game := tx.open_games(caller.id).get(Kind.SOLITAIRE):
        return layout(caller, game, Note.RESUMED)
    if after is not None and after != account.last_solitaire:
        return _latest(tx, caller)

    game = new_solo_game(tx, account, Kind.SOLITAIRE)
    account.last_solitaire = game.id
    add_game(tx, game)
    return layout(caller, game)


@moves
def place(tx: Tx, caller: Caller, game_id: int, ply: int, slot: int) -> Layout:
    game = own_game(tx, caller.id, game_id, Kind.SOLITAIRE, Kind.DAILY)
    if current := _instead(tx, caller, game, ply):
        return current

    account = visit(tx, caller)
    score = replay_solitaire(game).place(slot).score
    game.add_move(slot)
    if score is None:
        save_game(tx, game)
    else:
        _record(tx, account, game, score)
        end_game(tx, game, State.FINISHED)
    return layout(caller, game)


@moves
def give_up(tx: Tx, caller: Caller, game_id: int, ply: int) -> Layout:
    game = own_game(tx, caller.id, game_id, Kind.SOLITAIRE, Kind.DAILY)
    if current := _instead(tx, caller, game, ply):
        return current
    end_game(tx, game, State.CLOSED)
    return layout(caller, game)


def _instead(tx: Tx, caller: Caller, game: Game, ply: int) -> Layout | None:
    """What to show in place of a move that comes too late."""
    close_if_late(tx, game)
    if game.awaits(ply):
        return None
    return (
        layout(caller, game, Note.OUT_OF_DATE) if game.kind is Kind.DAILY else _latest(tx, caller)
    )


def _latest(tx: Tx, caller: Caller) -> Layout:
    game = own_game(tx, caller.id, account_for(tx, caller.id).last_solitaire, Kind.SOLITAIRE)
    return layout(caller, game, Note.OUT_OF_DATE)


def _record(tx: Tx, account: Account, game: Game, score: int) -> None:
    seat = game.seat
    seat.score = score
    account.solitaire_games += 1
    account.solitaire_total += score
    account.solitaire_best = max(account.solitaire_best or 0, score)
    if seat.day is not None:
        standing = {"user_id": account.user_id, "board": daily_board(seat.day), "value": score}
        tx.queue(Write.POST_STANDING, standing)
    elif seat.hinted_at is None:
        account.solitaire_ranked = max(account.solitaire_ranked or 0, score)
