"""The steps that all modes share: starting, finding and ending a game."""

from enum import Enum, auto
from typing import Any

from core.modes.contract import Mode, Timed
from core.modes.features import all_features, mode_named
from core.modes.refusals import GameGone, GameVoided
from core.players.accounts import known_account
from core.shuffle import new_secret
from core.storage.games import add_game, new_game_id
from core.storage.rows import Account, Game, Seat, State
from core.storage.timers import cancel_timer, set_timer
from core.storage.transactions import BatchWriter, Reader


class Note(Enum):
    """Why a game is being shown, when nothing was played."""

    RESUMED = auto()
    WAGER_IGNORED = auto()
    OUT_OF_DATE = auto()


def start_solo_game(
    tx: BatchWriter, mode: Mode[Any], account: Account, open_as: str, after: int
) -> Game:
    """A game shuffled by the player's next secret. Its id is greater than `after`."""
    secret, account.next_secret = account.next_secret, new_secret()
    game = Game(new_game_id(after), mode.kind, mode.rules, secret, tx.now, phrase=account.phrase)
    game.deck = str(tx.shuffle(secret, game.phrase))
    game.seats = [Seat(game.id, 0, account.user_id, open_as)]
    add_game(tx, game)
    return game


def own_game(tx: Reader, user_id: int, game_id: int, mode: type[object] = Mode) -> Game:
    """A game in which the player has a seat, and whose mode is of this class."""
    game = next((game for game in tx.open_games(user_id) if game.id == game_id), None)
    game = game or tx.game(game_id)
    if not game or game.seat_of(user_id) is None or not isinstance(mode_named(tx, game.kind), mode):
        raise GameGone
    if tx.is_erasing(user_id):
        raise GameGone
    if game.state is State.VOID:
        raise GameVoided
    return game


def set_deadline(tx: BatchWriter, game: Game, at: int) -> None:
    mode = mode_named(tx, game.kind)
    assert isinstance(mode, Timed), "No other mode has a handler for the timer."
    set_timer(tx, mode.deadline_timer, game.id, at)


def end_game(tx: BatchWriter, game: Game, state: State) -> None:
    """Every game ends here, however it does: it enters its players' history, and features hear."""
    mode = mode_named(tx, game.kind)
    mode.before_end(tx, game)
    game.state, game.ended_at = state, tx.now
    if isinstance(mode, Timed):
        cancel_timer(tx, mode.deadline_timer, game.id)
    for seat in game.seats:
        account = known_account(tx, seat.user_id)
        account.games += 1
        seat.number, seat.open_as = account.games, None
    for feature in all_features(tx):
        if feature.on_game_end:
            feature.on_game_end(tx, game)
