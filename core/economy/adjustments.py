"""Adding money to a bankroll, or taking it away, with a reason."""

from core import money
from core.economy import refusals
from core.economy.ledger import post
from core.errors import echo
from core.storage.columns import MAX_CENTS
from core.storage.rows import EntryKind, Wallet
from core.storage.transactions import Writer

# Far enough below what a column holds that the player's winnings can still be paid.
HIGHEST_BANKROLL = MAX_CENTS // 1000
REASON_LIMIT = 100


def parse_amount(text: str) -> int:
    """Signed cents, from dollars typed like a wager: `5`, `-2.50`, `+$1,000`."""
    plain = text.strip().replace("−", "-").replace("$-", "-$")
    number = plain.removeprefix("-")
    try:
        cents = money.parse_amount(number, HIGHEST_BANKROLL)
    except money.BadWager:
        raise refusals.NotAnAdjustment(echo(text), HIGHEST_BANKROLL) from None
    return cents if number == plain else -cents


def adjust_wallet(tx: Writer, wallet: Wallet, cents: int, reason: str) -> None:
    reason = reason.strip()
    # An emoji may be made of several, with joiners that are not printable by themselves.
    is_one_line = reason.replace("\N{ZERO WIDTH JOINER}", "").isprintable()
    if not (0 < len(reason) <= REASON_LIMIT and is_one_line):
        raise refusals.BadReason(REASON_LIMIT)
    if wallet.bankroll + cents < 0:
        raise refusals.BelowZero(wallet.bankroll)
    if cents > 0 and wallet.wealth + cents > HIGHEST_BANKROLL:
        raise refusals.AboveHighest(HIGHEST_BANKROLL)
    post(tx, wallet, EntryKind.ADJUST, cents, note=reason)
