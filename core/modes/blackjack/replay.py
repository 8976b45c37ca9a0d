"""A round of blackjack as it is stored. A move is `<move>:<the bankroll before it>`.

The bankroll says whether Double and Split could be paid for, which the coach needs to know.
"""

from core.blackjack import Blackjack, Move
from core.cards import Deck
from core.storage.rows import Game

# To change the rules, add an engine under a new name. Old rounds go on replaying under theirs.
RULES = "blackjack-1"
_ENGINES = {RULES: Blackjack}

# A stand that the player did not choose: a season ended.
FORCED = "forced"


def stored_moves(game: Game) -> list[tuple[str, int]]:
    """Each move of a round, with the bankroll before it."""
    pairs = (stored.split(":") for stored in game.moves.split())
    return [(move, int(funds)) for move, funds in pairs]


def add_move(game: Game, move: str, funds: int) -> None:
    game.add_move(f"{move}:{funds}")


def chosen_moves(game: Game) -> tuple[list[Move], list[int]]:
    """The player's own decisions, and the bankroll before each."""
    chosen = [(move, funds) for move, funds in stored_moves(game) if move != FORCED]
    return [Move(move) for move, _ in chosen], [funds for _, funds in chosen]


def replay(game: Game, until: int | None = None) -> Blackjack:
    """The round after all of its moves, or after the first `until`."""
    played = _ENGINES[game.rules].deal(Deck.parse(game.deck), game.seat.wager)
    for move, funds in stored_moves(game)[:until]:
        played = played.play(Move.STAND if move == FORCED else Move(move), funds)
    return played
