"""Bankrolls, wagers and the ledger."""

from dataclasses import replace

from bot.feature_list import FEATURES
from bot.features import bank, history, wagers
from bot.features.solo21.screens import GAME
from bot.features.tables import private_screens
from core.economy.ledger import Line
from core.history.records import Page
from core.modes.tables import TableFunds
from core.players.bank import Statement
from core.storage.rows import SHARED, Entry, EntryKind, Seat
from tests.languages.samples.values import CALLER, FUNDS
from tests.largest import ID, NAME, NOW, WAGER


def pickers():
    broke = replace(FUNDS, bankroll=0)
    waiting = replace(FUNDS, bankroll=50, rebuy_wait=60, rebuy_at=NOW)
    capped = replace(FUNDS, economy=ID, in_play=WAGER, rounds_left=5)
    for funds in (broke, waiting, capped, replace(FUNDS, bankroll=2_000)):
        yield GAME.picker(CALLER, funds, wagers.rebought(funds))
    yield private_screens.wager_prompt(ID, TableFunds(FUNDS, WAGER))


def ledger():
    entry = Entry(ID, SHARED, 1, EntryKind.ADJUST, "*" * 200, 0, 10**17, 0, NOW, None)
    lines = [Line(replace(entry, kind=kind), "21") for kind in EntryKind]
    adjustments = [Line(entry, None, NAME), Line(replace(entry, economy=ID))]
    yield history.ledger(FEATURES, ID, Page(lines, 5, 10**6))
    in_play = dict.fromkeys(("21", "blackjack", "table", "duel"), Seat(ID, 0, ID, staked=WAGER))
    yield bank.bankroll(FEATURES, NAME, Statement(replace(FUNDS, open_seats=in_play), adjustments))
