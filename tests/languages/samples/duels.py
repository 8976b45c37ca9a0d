"""A duel at each stage, and with each ending."""

from dataclasses import replace

from bot.feature_list import FEATURES
from bot.features import history
from bot.features.duel import screens
from bot.features.duel.pages import DuelHome, RatingLeaderboard
from bot.features.duel.screens import comparison
from bot.framework.screen import Screen
from core.history.records import Page
from core.modes.duel import Candidate, Duelist, DuelState, DuelView, Result, Stage
from core.modes.duel.schema import PlayerRating
from tests.languages.samples.solitaire import FULL, REVIEW, UNFINISHED
from tests.languages.samples.values import CALLER, PROOF, record
from tests.largest import ID, NAME, NOW

ME = Duelist(ID, NAME, ID, True, FULL.board, 67, None, (1500, 1662))
OTHER = replace(ME, user_id=1, game_id=1)
DUEL = DuelState(ID, Stage.PLAYING, ID, ID, ID, NOW, False, None, None, [ME, OTHER], PROOF)


def _record(state):
    return record("duel", DuelView(FULL.board, None, state))


def _notice(state):
    text, button = screens.notice(state, ID)
    return Screen(text, [[button]])


def before_the_result():
    challenge = replace(DUEL, id=1, stage=Stage.CHALLENGE, players=[ME])
    invitation = replace(challenge, id=2, players=[OTHER], invited_id=ID, invited_name=NAME)
    playing = replace(ME, is_done=False)
    states = [challenge, invitation, DUEL, replace(DUEL, id=3, players=[playing, OTHER])]
    yield from map(screens.duel, states)
    yield from map(_notice, (invitation, DUEL))
    yield screens.duel(replace(DUEL, is_rated=True))
    yield from (screens.own_duels(each, ID) for each in (states, []))
    yield history.games(FEATURES, ID, Page([_record(DUEL)], 0, 1))
    for stage in (Stage.LAPSED, Stage.CANCELLED):
        yield screens.duel(replace(DUEL, stage=stage, players=[]))


def results():
    won, drew, lost = Result.WIN, Result.DRAW, Result.LOSS
    for mine, my_score, theirs, their_score in [
        (won, 67, lost, 30),
        (drew, 30, drew, 30),
        (lost, 30, won, 67),
        (won, 67, lost, None),
        (lost, None, won, 67),
        (None, None, None, None),
    ]:
        players = [
            replace(ME, result=mine, score=my_score),
            replace(OTHER, result=theirs, score=their_score, user_id=None),
        ]
        state = replace(DUEL, stage=Stage.DECIDED if mine else Stage.VOID, players=players)
        yield screens.duel(state)
        yield screens.duel(replace(state, is_unplayed=True))
        yield _notice(state)
        yield screens.own_duels([replace(state, id=number) for number in range(15)], ID)
        (waiting,) = DuelHome().offer(CALLER, [(state, 0)]).waiting
        yield Screen(waiting.text, [[waiting.button]])
        yield comparison(state, [REVIEW, UNFINISHED], ID)
        yield history.games(FEATURES, ID, Page([_record(state)] * 6, 5, 10**6))


def off_the_rating_board():
    rating = PlayerRating(ID, NOW)
    for found in (
        Candidate(rating, 1, 1),
        Candidate(rating, 0, 0),
        Candidate(replace(rating, is_idle=True), 0, 0),
    ):
        yield RatingLeaderboard().what_is_lacking(found)
