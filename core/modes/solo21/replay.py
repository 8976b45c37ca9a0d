"""A round of 21 as it is stored, solo or at a table. A move is `<seat index>:<move>`."""

from core.cards import Deck
from core.storage.rows import Game
from core.twentyone import Game21, Move

# To change the rules, add an engine under a new name. Old rounds go on replaying under theirs.
RULES = "twentyone-1"
_ENGINES = {RULES: Game21}

# A hold that the player did not choose: they were idle at a table, or a season ended.
FORCED = "forced"


def stored_moves(game: Game) -> list[tuple[int, str]]:
    """Each move of a round, with the index of its seat."""
    return [(int(move[0]), move[2:]) for move in game.moves.split()]


def moves_of(game: Game, at: int) -> list[str]:
    return [move for seat, move in stored_moves(game) if seat == at]


def add_move(game: Game, seat: int, move: str) -> None:
    game.add_move(f"{seat}:{move}")


def chosen_moves(game: Game) -> list[Move]:
    """The player's own decisions in a solo round."""
    return [Move(move) for _, move in stored_moves(game) if move != FORCED]


def replay(game: Game) -> Game21:
    played = _ENGINES[game.rules].deal(Deck.parse(game.deck), *(seat.wager for seat in game.seats))
    for seat, move in stored_moves(game):
        played = played.play(Move.HOLD if move == FORCED else Move(move), seat)
    return played
