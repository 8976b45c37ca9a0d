"""The steps that all kinds of game share: starting, finding and ending."""

from enum import Enum, auto

from core.modes.refusals import GameGone
from core.services.accounts import known_account
from core.shuffle import new_secret, shuffle
from core.storage.games import load_game, new_game_id, save_game, save_seat
from core.storage.ledger import post
from core.storage.rows import Account, EntryKind, Game, Kind, Seat, State
from core.storage.tx import Tx
from core.twentyone import Game21, Outcome


class Note(Enum):
    """Why a game is being shown, when nothing was played."""

    RESUMED = auto()
    WAGER_IGNORED = auto()
    OUT_OF_DATE = auto()


def new_solo_game(tx: Tx, account: Account, kind: Kind, wager: int = 0) -> Game:
    """A game shuffled by the player's next secret, which is then replaced."""
    secret, account.next_secret = account.next_secret, new_secret()
    game_id = new_game_id(after=account.last_round)
    deck = str(shuffle(secret, account.phrase))
    seat = Seat(game_id, 0, account.user_id, wager, open_as=kind)
    return Game(game_id, kind, State.OPEN, account.phrase, deck, "", secret, tx.now, seats=[seat])


def own_game(tx: Tx, user_id: int, game_id: int, *kinds: Kind) -> Game:
    """A game of one of these kinds in which the player has a seat."""
    opened = (game for game in tx.open_games(user_id).values() if game.kind is not Kind.TABLE)
    game = next((game for game in opened if game.id == game_id), None) or load_game(tx, game_id)
    if not game or game.kind not in kinds or game.seat_of(user_id) is None:
        raise GameGone
    return game


def take_wager(tx: Tx, account: Account, seat: Seat) -> None:
    post(tx, account, EntryKind.WAGER, -seat.wager, in_play=seat.wager, game_id=seat.game_id)


def end_game(tx: Tx, game: Game, state: State) -> None:
    """Save the game as ended, and enter it in each player's history."""
    game.state, game.ended_at, game.deadline = state, tx.now, None
    save_game(tx, game)
    for seat in game.seats:
        account = known_account(tx, seat.user_id)
        account.games += 1
        seat.number, seat.open_as, seat.idle_at = account.games, None, None
        save_seat(tx, seat)


def settle_round(tx: Tx, game: Game, played: Game21) -> None:
    """Pay every seat of a finished round, count it in the statistics, and end the game."""
    tx.load_accounts(seat.user_id for seat in game.seats if seat.user_id)
    for at, seat in enumerate(game.seats):
        account = known_account(tx, seat.user_id)
        outcome, payout = played.outcome(at), played.payout(at)
        seat.outcome, seat.ungraded = outcome, game.kind is Kind.TWENTYONE
        post(tx, account, EntryKind(outcome), payout, in_play=-seat.wager, game_id=game.id)
        _count(account, outcome, payout - seat.wager)
    end_game(tx, game, State.FINISHED)


def _count(account: Account, outcome: Outcome, gain: int) -> None:
    account.net += gain
    if outcome is Outcome.WIN:
        account.wins += 1
        account.streak += 1
        account.best_streak = max(account.best_streak, account.streak)
        account.biggest_win = max(account.biggest_win, gain)
    elif outcome is Outcome.TIE:
        account.ties += 1
    else:
        account.losses += 1
        account.streak = 0
