"""Hints and reviews. A hint is worked out from the player's view alone."""

from dataclasses import dataclass

from core import solitaire as solitaire_rules
from core.coaching.refusals import GameNotOver
from core.modes.daily.refusals import NoDailyHints
from core.runtime.app import App, Caller, browses, moves
from core.services import solitaire, twentyone
from core.services.lifecycle import own_game
from core.services.records import Record, record_of
from core.services.replay import chosen_moves, replay_round, replay_solitaire
from core.solitaire import Advice, SolitaireReview
from core.storage.games import save_seat
from core.storage.rows import Game, Kind
from core.storage.tx import Tx
from core.twentyone import Odds, odds
from core.twentyone.review import RoundReview
from core.twentyone.review import review as review_round


@dataclass(frozen=True, slots=True)
class Review:
    record: Record
    analysis: RoundReview | SolitaireReview | None  # Tables are not graded.


async def round_hint(
    app: App, caller: Caller, game_id: int, ply: int
) -> tuple[twentyone.Round, Odds | None]:
    """The round and its odds; no odds if the round has moved on from `ply`."""
    shown = await twentyone.look(app, caller, game_id, ply)
    if not shown.note:
        with app.worker.backlog.admit(caller.id):
            found = await app.worker.quick(odds, shown.view.face_up, shown.view.players[0].hand)
        if await _mark_hinted(app, caller, game_id, ply):
            return shown, found
        shown = await twentyone.look(app, caller, game_id, ply)
    return shown, None


async def solitaire_hint(
    app: App, caller: Caller, game_id: int, ply: int
) -> tuple[solitaire.Layout, Advice | None]:
    """The board and its best slots; no slots if the game has moved on from `ply`."""
    shown = await solitaire.look(app, caller, game_id, ply)
    if shown.day is not None:
        raise NoDailyHints
    if not shown.note and (card := shown.view.card):
        with app.worker.backlog.admit(caller.id):
            advice = await app.worker.quick(solitaire_rules.advise, shown.view.board, card)
        if await _mark_hinted(app, caller, game_id, ply):
            return shown, advice
        shown = await solitaire.look(app, caller, game_id, ply)
    return shown, None


@moves
def _mark_hinted(tx: Tx, caller: Caller, game_id: int, ply: int) -> bool:
    """Done once the hint is ready and before it is shown, so a refused hint costs nothing."""
    game = own_game(tx, caller.id, game_id, Kind.TWENTYONE, Kind.SOLITAIRE)
    if not game.awaits(ply):
        return False
    if game.seat.hinted_at is None:
        game.seat.hinted_at = ply
        save_seat(tx, game.seat)
    return True


async def review(app: App, caller: Caller, game_id: int) -> Review:
    with app.worker.backlog.admit(caller.id):
        game, record = await _ended(app, caller, game_id)
        if game.kind is Kind.TABLE:
            return Review(record, None)
        if game.kind is Kind.TWENTYONE:
            view, chosen = replay_round(game).view(), chosen_moves(game)
            return Review(record, await app.worker.quick(review_round, view, chosen))
        played = replay_solitaire(game)
        return Review(record, await app.worker.slow(solitaire_rules.review, played))


@browses
def _ended(tx: Tx, caller: Caller, game_id: int) -> tuple[Game, Record]:
    game = own_game(tx, caller.id, game_id, *Kind)
    if not game.is_over:
        raise GameNotOver
    return game, record_of(tx, game, caller.id)
