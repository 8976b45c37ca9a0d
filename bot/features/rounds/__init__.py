"""What the solo games for money share: choosing a wager, dealing, and parts of their screens."""
