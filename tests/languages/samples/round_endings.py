"""What a round says of a season's end, a double, and whatever cannot be done."""

from dataclasses import fields, replace
from typing import get_args

from bot.feature_list import FEATURES
from bot.features import drills, history, reviews, wagers
from bot.features.bank import MoneySection
from bot.features.blackjack.coaching import why_text
from bot.features.blackjack.pages import BlackjackSection
from bot.features.blackjack.screens import GAME
from core.blackjack import Blackjack, BlackjackReview, reasons
from core.blackjack.drills import Position
from core.coaching.drills import Drill, DrillSet
from core.coaching.reviews import Review
from core.history.profiles import Profile
from core.history.records import Bankroll, Page, Source
from core.play.rounds import FORCED, Round
from core.players.bank import MoneyInPlay
from core.storage.rows import SHARED, Account, Seat, Wallet
from tests.languages.samples.values import CALLER, FUNDS, deck, record
from tests.largest import DAY, ID, NAME

WAGER = 10**10
SEATS = dict.fromkeys(("21", "table"), Seat(ID, 0, ID, staked=WAGER))
SHORT = replace(FUNDS, bankroll=0, in_play=2 * WAGER, open_seats=SEATS)


def _view(cards, *moves):
    game = Blackjack.deal(deck(cards), WAGER)
    for move in moves:
        game = game.play(move)
    return game.view()


def grey_moves():
    eights, low = "8H KS 8D 7C KH QS QH", "2H KS 3D 7C 4H"
    for view in (_view(eights), _view(eights, "split", "hit"), _view(low), _view(low, "hit")):
        yield GAME.show(CALLER, Round(ID, 1, view, SHORT))
        drill = Drill("blackjack", Position.of(view, 0).code, DAY)
        yield drills.question(FEATURES, drill, DrillSet())


def grey_play_again():
    views = (
        _view("8H KS 8D 7C KH 2S QH", "split", "double", "double"),
        _view("9H KS 2D 7C", "double"),
    )
    for funds in (SHORT, replace(FUNDS, table_limit=1), replace(FUNDS, rounds_left=0)):
        yield from (GAME.show(CALLER, Round(ID, 1, view, funds, was_forced=True)) for view in views)
    yield wagers.finish_first(MoneyInPlay(WAGER, None), SHORT)


def objections():
    for kind in get_args(reasons.Objection):
        yield from (why_text(kind(*[value] * len(fields(kind)))) for value in (0, 1))


def seasons_and_economies():
    view = _view("KH 9S 6D 8C", "stand")
    past = record("blackjack", view, moves=[FORCED], wager=WAGER, staked=WAGER, payout=0)
    analysis = BlackjackReview((), 0, 0, 0, -WAGER, WAGER)
    yield reviews.overview(FEATURES, NAME, ID, Review(past, analysis))
    for bankroll in Bankroll:
        sources = [Source(bankroll, is_past) for is_past in (True, False)] * 3
        yield history.games(FEATURES, ID, Page([past] * 6, 0, 1, sources))
    profile = Profile(Account(ID), Wallet(ID, SHARED, season=1), {}, True, [], True)
    yield MoneySection().section(profile, None).text
    yield BlackjackSection().section(profile, "1").text
