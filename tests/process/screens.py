"""Reading a round off the screen, as a player does."""

import re

from core.cards import Hand
from core.twentyone.game import compare


def hand(message, owner="You"):
    """The cards that show in a row such as `You     KH 3D (13)`. A long hand takes two lines."""
    card = r"\w+[CDHS]\b\n? *"
    line = re.search(rf"^{owner} +(?:\?\? )?((?:{card})+)", message.text, re.MULTILINE)
    assert line, f"No hand for {owner} on {message}"
    return Hand.parse(line[1])


def bankroll(message):
    amount = re.search(r"Bankroll[ *]+\$([\d,]+\.\d\d)", message.text)
    assert amount, f"No bankroll on {message}"
    return int(re.sub(r"\D", "", amount[1]))


def bankroll_after(finished, wager, before=2_000):
    """What the rules make of a bankroll when the round on this screen is settled once."""
    assert "??" not in finished.text, f"The round is not over: {finished}"
    outcome = compare(hand(finished).tally, hand(finished, "Dealer").tally)
    return before - wager + outcome.payout(wager)
