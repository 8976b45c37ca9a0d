"""The ladder, a rival that is still thinking, and each way in which a game against one ends."""

from dataclasses import replace
from itertools import product

from bot.feature_list import FEATURES
from bot.features import history
from bot.features.rivals.board import SCREENS, shared
from bot.features.rivals.pages import RivalsHome, RivalsSection
from bot.features.rivals.screens import choices
from bot.features.solitaire.coaching import costliest_move, tip
from core.history.records import Page
from core.modes.rivals import Ladder, OpenGame, RivalView, Status, milestone_for
from core.solitaire import Rival
from tests.languages.samples.solitaire import EMPTY, FULL, MISTAKE, PART, REVIEW
from tests.languages.samples.values import CALLER, deck, record
from tests.largest import ID, layout

LADDER = Ladder(frozenset({Rival.BEGINNER}), dict.fromkeys(Rival, 1))
CLIMBING = Status(LADDER, [OpenGame(ID, rival, 15) for rival in list(Rival)[1:]], is_climbing=True)


def _against(game, theirs, rival=Rival.BEGINNER, score=None, lead=None, **changes):
    view = RivalView(game.board, game.card, rival, theirs, score, lead)
    return layout(game, kind="rival", view=view, **changes)


def the_ladder():
    yield from map(choices, (CLIMBING, replace(CLIMBING, open_games=[])))
    yield RivalsSection().section(None, LADDER).text
    offer = RivalsHome().offer(CALLER, CLIMBING)
    yield from (*offer.facts, offer.goal.text, offer.waiting[0].text, offer.waiting[0].button.label)


def open_games():
    """The rival makes 21 in a row and in a column, busts each, and discards."""
    for moves in [(11, 12, 13), (1, 6), (1, 2, 3, 4), (2, 7, 11, 14), (17,)]:
        game = replace(EMPTY, moves=moves)
        yield SCREENS.board(_against(game, game.board))
    for shown in (
        _against(EMPTY, {}),
        _against(PART, None),
        _against(PART, PART.board),
        _against(replace(EMPTY, moves=(17, *range(1, 16), 18)), FULL.board),
    ):
        yield from (SCREENS.board(shown), SCREENS.their_board(shown))
    yield SCREENS.confirm_give_up(shown)
    yield SCREENS._waiting(_against(FULL, None, is_over=False))


def results():
    lesson = "", costliest_move(REVIEW), tip(REVIEW)
    for rival, lead in product((Rival.BEGINNER, Rival.REGULAR), (10, 0, -10, None)):
        earned = [milestone_for(each) for each in LADDER.beaten]
        shown = _against(FULL, FULL.board, rival, 30, lead, milestones=earned)
        shown = replace(shown, score=None if lead is None else 30 + lead)
        yield from (SCREENS._result(shown, LADDER, lesson), shared(shown))
        past = record("rival", shown.view, score=shown.score)
        yield history.games(FEATURES, ID, Page([past] * 6, 5, 10**6))


def tips():
    faultless = replace(REVIEW, decisions=(replace(MISTAKE, cost=0),))
    yield from (tip(faultless), tip(replace(faultless, score=None)))
    for cards, slots, best in [
        ("AS", [2], 1),  # belonged in a short column
        ("KS", [2], 17),  # was best discarded
        ("2S", [17], 2),  # was not worth a discard
        ("9S 9H 9D", [2, 3, 11], 4),  # should have bust a long row
        ("2S", [11], 12),  # went against no habit
    ]:
        made = [
            replace(MISTAKE, number=number, card=card, slot=slot, best=best, cost=10 + number)
            for number, (card, slot) in enumerate(zip(deck(cards), slots, strict=False), 1)
        ]
        yield tip(replace(REVIEW, decisions=made))
