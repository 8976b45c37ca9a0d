"""What the solo games for money share: the way from a wager to a deal, and a round's frame."""
