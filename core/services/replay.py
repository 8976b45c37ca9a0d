"""From a stored game back to the rules' own objects.

Moves are stored apart by spaces: a slot number in Solitaire, and `<seat index>:<move>` in 21.
"""

from core.cards import Deck
from core.solitaire import BlackjackSolitaire
from core.storage.rows import Game
from core.twentyone import Game21, Move

# A hold that the player did not choose: they were idle at a table, or a season ended.
FORCED = "forced"


def stored_moves(game: Game) -> list[tuple[int, str]]:
    """Each move of a round, with the index of its seat."""
    return [(int(move[0]), move[2:]) for move in game.moves.split()]


def add_round_move(game: Game, seat: int, move: str) -> None:
    game.add_move(f"{seat}:{move}")


def chosen_moves(game: Game) -> list[Move]:
    """The player's own decisions in a solo round."""
    return [Move(move) for _, move in stored_moves(game) if move != FORCED]


def replay_round(game: Game) -> Game21:
    played = Game21.deal(Deck.parse(game.deck), *(seat.wager for seat in game.seats))
    for seat, move in stored_moves(game):
        played = played.play(Move.HOLD if move == FORCED else Move(move), seat)
    return played


def replay_solitaire(game: Game) -> BlackjackSolitaire:
    return BlackjackSolitaire.replay(Deck.parse(game.deck), map(int, game.moves.split()))
