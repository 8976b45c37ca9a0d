"""A host's correction to one bankroll."""

from core import money
from core.economy.ledger import post
from core.economy.wallets import find_wallet
from core.errors import Refusal, echo
from core.money import BadWager, dollars
from core.runtime.use_cases import write
from core.storage.columns import MAX_CENTS
from core.storage.rows import SHARED, EntryKind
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
    except BadWager:
        raise Refusal(
            f'"{echo(text)}" is not an amount. Give dollars such as 5 or -2.50: not 0, with at '
            f"most two decimal places, and at most {dollars(HIGHEST_BANKROLL)}."
        ) from None
    return cents if number == plain else -cents


@write
def adjust(tx: Writer, user_id: int, cents: int, reason: str) -> int:
    """Add `cents` through the ledger, where the player sees `reason`. Returns the bankroll."""
    reason = reason.strip()
    if not (0 < len(reason) <= REASON_LIMIT and reason.isprintable()):
        raise Refusal(f"Give a reason of 1 to {REASON_LIMIT} characters, on one line.")
    wallet = find_wallet(tx, user_id, SHARED)
    if not wallet:
        raise Refusal(f"No player has the id {user_id}. Right-click them and Copy User ID.")
    if wallet.bankroll + cents < 0:
        raise Refusal(f"Their bankroll is {dollars(wallet.bankroll)}, and cannot go below $0.00.")
    if cents > 0 and wallet.wealth + cents > HIGHEST_BANKROLL:
        raise Refusal(f"A bankroll cannot be raised above {dollars(HIGHEST_BANKROLL)}.")
    post(tx, wallet, EntryKind.ADJUST, cents, note=reason)
    return wallet.bankroll
