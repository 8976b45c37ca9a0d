"""The largest Solitaire screens fit Discord's limits, and a frame on a phone."""

from dataclasses import replace

import pytest

from bot.feature_list import FEATURES
from bot.features import reviews
from bot.features.daily.screens import DailyScreens
from bot.features.reviews import ShowStep
from bot.features.solitaire.screens import BoardScreens
from core.cards import Deck
from core.coaching.reviews import JudgedMove, Review
from core.play.games import Note
from core.play.modes import Proof, Record
from core.solitaire import BlackjackSolitaire, advise, review
from core.solitaire.coach.reviewing import judge_move
from core.storage.rows import Seat, State
from tests.bot.features.test_limits import assert_fits
from tests.largest import ID, NAME, layout

FRAMED_WIDTH = 23
GAME = BlackjackSolitaire.replay(
    Deck.stacked(Deck.parse("2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 10S AS 4H 4S 5C AD 10H")),
    range(20, 0, -1),
)


def assert_fits_a_frame(screen):
    assert_fits(screen)
    blocks = screen.text.split("```")[1::2]
    assert max(len(line) for block in blocks for line in block.split("\n")) <= FRAMED_WIDTH


@pytest.mark.parametrize("screens", [BoardScreens(), DailyScreens()])
@pytest.mark.parametrize("ply", [0, 12, 17, 20])
def test_boards(screens, ply):
    game = replace(GAME, moves=GAME.moves[:ply])
    shown = layout(game, best=67, note=Note.OUT_OF_DATE)
    assert_fits_a_frame(screens.board(shown, game.card and advise(game.board, game.card)))
    assert_fits_a_frame(screens.confirm_give_up(shown))


def test_a_review_of_twenty_mistakes():
    seat = Seat(ID, 0, ID, score=GAME.score, hinted_at=0)
    proof = Proof("", "", "", None)
    record = Record("solitaire", State.FINISHED, 0, 0, seat, 0, proof, [], GAME.view())
    analysis, step = review(GAME), ShowStep.of(ID, ID, range(1, 21), 11)
    assert_fits(reviews.overview(FEATURES, NAME, ID, Review(record, analysis)))
    assert_fits_a_frame(
        reviews.mistake(FEATURES, NAME, JudgedMove(record, judge_move(GAME, 12)), step)
    )
    assert len(step.custom_id) <= 100
    assert len(FEATURES.reviews["solitaire"].chart(analysis)[1]) <= 256  # a picture's alt text
