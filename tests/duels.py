"""Playing duels through the use cases."""

from core.modes import duel, solitaire
from core.modes.duel.ranking import stored_rating
from core.solitaire import BlackjackSolitaire
from tests.support import ALICE, BOB, Stack, fill_board, rows

CHANNEL = 1
# On this deck, filling the slots in these orders gives these scores.
DECK = "AH KH 9S 3D 4D 2C 5C 6H 7H 8S 10D JD QC 2H 3S 4C"
HIGH, LOW = [1, 6, 16, 3, 2, 10, 8, 12, 15, 9, 5, 11, 13, 4, 14, 7], range(16, 0, -1)


def _score(slots):
    stack = Stack()
    stack(DECK)
    return BlackjackSolitaire.replay(stack.deck, slots).score


HIGH_SCORE, LOW_SCORE = _score(HIGH), _score(LOW)


async def challenged(app, who=ALICE, opponent=None):
    return await duel.challenge(app, who, CHANNEL, opponent and (opponent.id, opponent.name))


async def accepted(app, first=ALICE, second=BOB):
    return await duel.accept(app, second, (await challenged(app, first)).id)


async def board_of(app, state, who):
    return await solitaire.look(app, who, state.player(who.id).game_id)


async def fill(app, state, who, slots=HIGH):
    return await fill_board(app, who, await board_of(app, state, who), slots)


async def give_up(app, state, who):
    shown = await board_of(app, state, who)
    return await solitaire.give_up(app, who, shown.game_id, shown.ply)


async def won_by(app, winner=ALICE, loser=BOB):
    """A whole duel, on any deck, in which the loser places a card and gives up."""
    state = await accepted(app, winner, loser)
    await fill(app, state, winner)
    await fill(app, state, loser, HIGH[:1])
    await give_up(app, state, loser)
    return await duel.catch_up(app, state.id)


async def rating_of(app, who):
    return await app.database.read(lambda tx: stored_rating(tx, who.id))


async def rating_board(app):
    return dict(await rows(app, "SELECT user_id, value FROM standings WHERE board = 'rating'"))


def results(state):
    return [player.result for player in state.players]
