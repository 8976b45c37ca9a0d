"""Solitaire's boards in each mode, with their hints, reviews and drills."""

from dataclasses import replace
from itertools import product

from bot.feature_list import FEATURES
from bot.features import drills, history, reviews
from bot.features.daily import screens as daily
from bot.features.duel.board import DuelScreens
from bot.features.reviews import ShowStep
from bot.features.solitaire.reasons import changes_table, remark_text
from bot.features.solitaire.screens import GOOD_SCORE, BoardScreens
from core.cards import Deck
from core.coaching.drills import Answer, Drill, DrillSet, Practice
from core.coaching.reviews import JudgedMove, Review
from core.history.records import Page
from core.modes.daily import Result, Today
from core.solitaire import Advice, BlackjackSolitaire, SolitaireReview
from core.solitaire.coach.reviewing import Placement, Verdict
from core.solitaire.position import Position
from core.solitaire.reasons import Fault, Line, Merit, Remark
from tests.languages.samples.values import MILESTONES, PROOF, deck, record
from tests.largest import DAY, ID, NAME, NOW, layout

# It has a bust row and a column of 21 in two cards.
FULL = BlackjackSolitaire.replay(deck("AS KH QH JH 2C KS 3C 4C 5C 6C AH"), range(1, 17))
PART = replace(FULL, moves=(1, 6, 7, 8))  # a soft ace above a bust row
EMPTY = replace(FULL, moves=())
MISTAKE = Placement(1, EMPTY.card, 1, 17, 12.5, exact=True)
REVIEW = SolitaireReview(40, -10.5, 12.5, 17, 17, 67, (MISTAKE,), (40, 17))
UNFINISHED = replace(REVIEW, score=None, decisions=())
VERDICT = Verdict(Position(PART.board, PART.card), 9, 17, 12.5, 9, 12.5, reason=None)
DRILL = Drill("solitaire", VERDICT.position.code, DAY)


def boards():
    for screens in (BoardScreens(), daily.DailyScreens(), DuelScreens()):
        yield screens.confirm_give_up(layout(PART))
        yield from (
            screens.board(layout(PART, is_over=True, ran_out=is_late)) for is_late in (0, 1)
        )
        yield from (screens.board(layout(FULL, score=GOOD_SCORE + gap)) for gap in (-1, 0, 1))
    yield BoardScreens().board(layout(FULL, milestones=MILESTONES))
    today = Today(layout(EMPTY), unfinished=ID - 1)
    yield daily.with_yesterday(daily.DailyScreens().board(today.layout), today)
    yield daily.shared(NAME, Result(DAY, [7] * 9, 10**4))


def hints():
    choices = {17: 40.5, 9: 30}, {9: 40.5, 17: 30}, {9: 40.5, 17: 40.5}, {9: 40.5}
    for expected, exact, in_full in product(choices, (True, False), (True, False)):
        yield BoardScreens().board(layout(PART), Advice(expected, exact=exact), in_full=in_full)


def looking_back():
    faultless = replace(REVIEW, decisions=(replace(MISTAKE, cost=0),))
    for game, analysis in [(FULL, REVIEW), (FULL, faultless), (EMPTY, UNFINISHED)]:
        past = record("solitaire", game.view(), score=game.score)
        yield history.games(FEATURES, ID, Page([past] * 6, 5, 10**6))
        yield reviews.overview(FEATURES, NAME, ID, Review(past, analysis))
    yield from FEATURES.reviews["solitaire"].chart(REVIEW)


def habits():
    past = record("solitaire", FULL.view(), score=FULL.score)
    for cards, slots, best in [
        ("AS KH", (2, 3), 1),  # belonged in a short column
        ("KS KH", (2, 3), 17),  # were best discarded
        ("2S 3H", (17, 18), 2),  # were not worth a discard
        ("9S 9H 9D 9C", (2, 3, 11, 14), 4),  # should have bust a long row
    ]:
        made = [
            replace(MISTAKE, number=number, card=card, slot=slot, best=best)
            for number, (card, slot) in enumerate(zip(Deck.parse(cards), slots, strict=True), 1)
        ]
        yield reviews.overview(FEATURES, NAME, ID, Review(past, replace(REVIEW, decisions=made)))


def verdicts():
    """With no reason in words, each shows what its moves do to their rows and columns."""
    for slot, cost, worse in [(9, 12.5, 9), (17, 0, 2), (2, 0, 11), (5, 0, 10), (9, 0, None)]:
        verdict = replace(VERDICT, slot=slot, cost=cost, worse=worse)
        yield drills.answer(FEATURES, DRILL, Answer(verdict), DrillSet())
    for slot in (5, 16):
        board = {at: card for at, card in FULL.board.items() if at != slot}
        yield changes_table(board, FULL.board[slot], slot)


def steps_of_a_review():
    past = record("solitaire", FULL.view(), score=FULL.score)
    closing = replace(past, proof=replace(PROOF, reveal_at=NOW))
    for practice, shown, at in product(Practice, (past, closing), (0, 2, 15)):
        step = ShowStep.of(ID, ID, range(1, 17), at)
        yield reviews.mistake(FEATURES, NAME, JudgedMove(shown, VERDICT, practice), step)
    yield reviews.final_board(FEATURES, NAME, ID, past)


def reasons():
    of_a_discard = [
        Remark(Fault.SPENDS_DISCARD, 17),
        Remark(Merit.KEEPS_SHORT_COLUMN, 17, Line(False, 5)),
        *(Remark(Merit.SPARES, 17, Line(is_row, 4), 20) for is_row in (True, False)),
    ]
    yield from map(remark_text, of_a_discard)
    of_a_slot = [kind for kind in (*Merit, *Fault) if kind is not Fault.SPENDS_DISCARD]
    for kind, is_row, tally in product(of_a_slot, (True, False), (20, 22)):
        yield remark_text(Remark(kind, 16, Line(is_row, 4), tally))
