"""A host's correction to one bankroll."""

from core import money
from core.errors import Refusal, echo
from core.money import BadWager, dollars
from core.runtime.app import writes
from core.storage.ledger import post
from core.storage.rows import EntryKind
from core.storage.schema import MAX_CENTS
from core.storage.tx import Tx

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


@writes
def adjust(tx: Tx, user_id: int, cents: int, reason: str) -> int:
    """Add `cents` through the ledger, where the player sees `reason`. Returns the bankroll."""
    reason = reason.strip()
    if not (0 < len(reason) <= REASON_LIMIT and reason.isprintable()):
        raise Refusal(f"Give a reason of 1 to {REASON_LIMIT} characters, on one line.")
    account = tx.account(user_id)
    if not account:
        raise Refusal(f"No player has the id {user_id}. Right-click them and Copy User ID.")
    if account.bankroll + cents < 0:
        raise Refusal(f"Their bankroll is {dollars(account.bankroll)}, and cannot go below $0.00.")
    if cents > 0 and account.wealth + cents > HIGHEST_BANKROLL:
        raise Refusal(f"A bankroll cannot be raised above {dollars(HIGHEST_BANKROLL)}.")
    post(tx, account, EntryKind.ADJUST, cents, note=reason)
    return account.bankroll
