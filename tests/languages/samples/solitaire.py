"""Solitaire's boards in each mode, with their hints, reviews and drills."""

from dataclasses import replace
from itertools import product

from bot.feature_list import FEATURES
from bot.features import drills, history, reviews
from bot.features.daily import screens as daily
from bot.features.duel.board import DuelScreens
from bot.features.reviews import ShowMistake, pack
from bot.features.solitaire.reasons import reason_text
from bot.features.solitaire.screens import GOOD_SCORE, BoardScreens
from core.coaching.drills import Answer, Drill
from core.coaching.reviews import JudgedMove, Review
from core.history.records import Page
from core.modes.daily import Result, Today
from core.solitaire import Advice, BlackjackSolitaire, SolitaireReview
from core.solitaire.coach.reviewing import Placement, Verdict
from core.solitaire.position import Position
from core.solitaire.reasons import Fault, Line, Merit, Reason, Remark
from tests.languages.samples.values import deck, record
from tests.largest import DAY, ID, NAME, layout

# It has a bust row and a column of 21 in two cards.
FULL = BlackjackSolitaire.replay(deck("AS KH QH JH 2C KS 3C 4C 5C 6C AH"), range(1, 17))
PART = replace(FULL, moves=(1, 6, 7, 8))  # a soft ace above a bust row
EMPTY = replace(FULL, moves=())
MISTAKE = Placement(1, EMPTY.card, 1, 17, 12.5, exact=True)
REVIEW = SolitaireReview(40, -10.5, 12.5, 17, 17, 67, (MISTAKE,), (40, 17))
UNFINISHED = replace(REVIEW, score=None, decisions=())


def boards():
    for screens in (BoardScreens(), daily.DailyScreens(), DuelScreens()):
        yield screens.confirm_give_up(layout(PART))
        yield from (
            screens.board(layout(PART, is_over=True, ran_out=is_late)) for is_late in (0, 1)
        )
        yield from (screens.board(layout(FULL, score=GOOD_SCORE + gap)) for gap in (-1, 0, 1))
    yield BoardScreens().board(layout(PART), Advice({17: 40.5, 9: 30}, exact=True))
    yield BoardScreens().board(layout(PART), Advice({9: 40.5, 17: 30}, exact=False))
    yield daily.todays_board(Today(layout(EMPTY), unfinished=ID - 1))
    yield daily.shared(NAME, Result(DAY, [7] * 9, 10**4))


def looking_back():
    faultless = replace(REVIEW, decisions=(replace(MISTAKE, cost=0),))
    for game, analysis in [(FULL, REVIEW), (FULL, faultless), (EMPTY, UNFINISHED)]:
        past = record("solitaire", game.view(), score=game.score)
        yield history.games(FEATURES, ID, Page([past] * 6, 5, 10**6))
        yield reviews.overview(FEATURES, NAME, ID, Review(past, analysis))
    yield from FEATURES.reviews["solitaire"].chart(REVIEW)


def verdicts():
    position, step = Position(PART.board, PART.card), ShowMistake(ID, ID, pack([5]), 5)
    for cost in (0, 12.5):
        verdict = Verdict(position, 9, 17, 40.5, cost, exact=bool(cost), reason=None)
        yield drills.answer(FEATURES, Drill("solitaire", position.code, DAY), Answer(verdict, None))
        yield reviews.mistake(
            FEATURES, NAME, JudgedMove(record("solitaire", FULL.view()), verdict), step
        )


def reasons():
    yield reason_text(Reason(None, Remark(Fault.SPENDS_DISCARD, 17)))
    on_a_line = [kind for kind in (*Merit, *Fault) if kind is not Fault.SPENDS_DISCARD]
    for kind, is_row, tally in product(on_a_line, (True, False), (20, 22)):
        yield reason_text(Reason(None, Remark(kind, 16, Line(is_row, 4), tally)))
