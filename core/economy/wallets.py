"""Finding and opening wallets and their scorecards."""

from dataclasses import replace

from core.economy.economies import Economy
from core.economy.ledger import post
from core.economy.resetting import catch_up, season_end
from core.players import tombstones
from core.storage.rows import EntryKind, Scorecard, Wallet
from core.storage.transactions import BatchWriter, Reader


def find_wallet(tx: Reader, user_id: int, economy_id: int) -> Wallet | None:
    return next((each for each in tx.rows(Wallet, user_id) if each.economy == economy_id), None)


def view_wallet(tx: Reader, user_id: int, economy: Economy) -> Wallet:
    """The player's wallet, or else the one that they would get. This stores nothing."""
    return find_wallet(tx, user_id, economy.id) or _new_wallet(tx, user_id, economy)


def open_wallet(tx: BatchWriter, user_id: int, economy: Economy) -> Wallet:
    """The wallet of a player who has an account, opened or reset if need be."""
    if wallet := find_wallet(tx, user_id, economy.id):
        catch_up(tx, wallet, economy)
        return wallet
    new = _new_wallet(tx, user_id, economy)
    wallet = replace(new, bankroll=0, season=season_end(tx, economy.id).season)
    tx.add(wallet)
    post(tx, wallet, EntryKind.START, new.bankroll)
    return wallet


def rebuy_wait(tx: Reader, wallet: Wallet) -> int:
    """The seconds until this wallet may have a fresh bankroll."""
    if wallet.rebought_at is None:
        return 0
    return max(0, wallet.rebought_at + tx.rules.rebuy_wait - tx.now)


def scorecards_of(tx: Reader, wallet: Wallet) -> dict[str, Scorecard]:
    cards = tx.rows(Scorecard, wallet.user_id)
    return {card.name: card for card in cards if card.economy == wallet.economy}


def open_scorecard(tx: BatchWriter, wallet: Wallet, name: str) -> Scorecard:
    card = scorecards_of(tx, wallet).get(name)
    if not card:
        card = Scorecard(wallet.user_id, wallet.economy, name)
        tx.add(card)
    return card


def _new_wallet(tx: Reader, user_id: int, economy: Economy) -> Wallet:
    wallet = Wallet(user_id, economy.id, economy.start)
    # Coming back after a deletion counts as a rebuy, or deleting would skip the wait.
    if tombstone := tombstones.find(tx, user_id, economy.id):
        wallet.rebought_at = tombstone.rebought_at
        wallet.round_day, wallet.rounds = tombstone.round_day or 0, tombstone.rounds or 0
        if rebuy_wait(tx, wallet):
            wallet.bankroll = 0
        else:
            wallet.rebought_at = tx.now
    return wallet
