"""A player's record, as anyone may see it."""

from dataclasses import dataclass, replace

from core.economy.ledger import load_entries
from core.economy.wallets import scorecards_of, view_wallet
from core.players.accounts import has_played, known_account
from core.players.bank import has_own_economy
from core.rankings.leaderboards import all_leaderboards
from core.runtime.app import long_read, read
from core.servers.settings import economy_in
from core.storage.rows import GLOBAL, Account, Scorecard, Wallet
from core.storage.transactions import Reader

SAMPLES = 200  # ledger entries in the chart of a player's wealth


@dataclass(frozen=True, slots=True)
class Profile:
    account: Account  # without its secret and phrase
    wallet: Wallet  # in this server's economy
    scorecards: dict[str, Scorecard]
    is_global: bool
    wealth: list[tuple[int, int]]  # times and cents, from the ledger's first entry to its last
    has_own_economy: bool = False  # whether they have a wallet in any server's own economy

    @property
    def has_seasons(self) -> bool:
        """Whether a season has ended here. That resets the bankroll, but no other figure."""
        return self.wallet.season > 0

    def scorecard(self, name: str) -> Scorecard:
        wallet = self.wallet
        return self.scorecards.get(name) or Scorecard(wallet.user_id, wallet.economy, name)


def evenly_spaced(numbers: range, most: int) -> list[int]:
    """At most `most` of the numbers, including the first and the last."""
    if len(numbers) <= most:
        return list(numbers)
    return [numbers[step * (len(numbers) - 1) // (most - 1)] for step in range(most)]


@read
def profile(tx: Reader, user_id: int, guild_id: int | None) -> Profile | None:
    if not has_played(tx, user_id):
        return None
    account = known_account(tx, user_id)
    wallet = view_wallet(tx, user_id, economy_in(tx, guild_id))
    entries = load_entries(tx, wallet, evenly_spaced(range(1, wallet.entries + 1), SAMPLES))
    return Profile(
        account=replace(account, next_secret=b"", phrase="", last_seen=""),
        wallet=wallet,
        scorecards=scorecards_of(tx, wallet),
        is_global=not guild_id,
        wealth=[(each.at, each.bankroll + each.in_play) for each in entries],
        has_own_economy=has_own_economy(tx, user_id),
    )


@long_read
def ranks(tx: Reader, user_id: int, guild_id: int | None) -> dict[str, int]:
    """By leaderboard: in this server, or else globally."""
    return {
        name: standing.rank
        for name, leaderboard in all_leaderboards(tx).items()
        if (standing := leaderboard.ranking(tx, guild_id or GLOBAL).standing(user_id))
    }
