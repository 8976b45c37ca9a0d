"""The money on a seat: staking it, returning it and settling it."""

from typing import Any

from core.economy.ledger import post
from core.economy.wallets import find_wallet, open_scorecard
from core.play.games import GameGone
from core.play.modes import Staked
from core.servers.gate import count_round, return_round
from core.storage.rows import GONE, EntryKind, Scorecard, Seat, Wallet
from core.storage.transactions import BatchWriter, Reader
from core.twentyone import Outcome


def wallet_of(tx: Reader, seat: Seat) -> Wallet:
    """The wallet that a seat is played from, wherever its button is pressed."""
    if seat.economy == GONE:
        raise GameGone
    wallet = None
    if seat.user_id and seat.economy is not None:
        wallet = find_wallet(tx, seat.user_id, seat.economy)
    if not wallet:
        raise LookupError(f"A seat in game {seat.game_id} has no wallet.")
    return wallet


def stake(tx: BatchWriter, wallet: Wallet, seat: Seat, cents: int, note: str = "") -> None:
    """Put money in play: a seat's wager, or more on top of it. `note` names the move that did."""
    if not seat.wager:
        count_round(tx, wallet)
    seat.economy, seat.wager = wallet.economy, seat.wager or cents
    seat.staked += cents
    post(tx, wallet, EntryKind.WAGER, -cents, in_play=cents, game_id=seat.game_id, note=note)


def refund(tx: BatchWriter, seat: Seat) -> None:
    return_round(tx, wallet_of(tx, seat), seat.game_id)
    _pay(tx, seat, EntryKind.REFUND, seat.staked)


def settle(tx: BatchWriter, mode: Staked[Any], seat: Seat, payout: int) -> None:
    """Pay a seat, once for all its stakes, and count the result. It wins if it gains."""
    gain = payout - seat.staked
    outcome = Outcome.WIN if gain > 0 else Outcome.LOSE if gain < 0 else Outcome.TIE
    seat.outcome, seat.payout = outcome, payout
    _pay(tx, seat, EntryKind(outcome), payout)
    _count_result(open_scorecard(tx, wallet_of(tx, seat), mode.scorecard), gain)


def _pay(tx: BatchWriter, seat: Seat, kind: EntryKind, cents: int) -> None:
    post(tx, wallet_of(tx, seat), kind, cents, in_play=-seat.staked, game_id=seat.game_id)


def _count_result(card: Scorecard, gain: int) -> None:
    card.net += gain
    if gain > 0:
        card.wins += 1
        card.streak += 1
        card.best_streak = max(card.best_streak, card.streak)
        card.biggest_win = max(card.biggest_win, gain)
    elif gain < 0:
        card.losses += 1
        card.streak = 0
    else:
        card.ties += 1
