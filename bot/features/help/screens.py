"""The rules in brief."""

from bot.features.help import actions
from bot.framework.screen import BLUE, Button, Screen
from bot.framework.translation import N_, _

_TEXT = N_("""\
**Game of 21** · `/21`
Beat the dealer without going over 21. You start with $20.00 of play money.
- J, Q and K count 10. An ace counts 11 if it fits, or else 1.
- **The dealer plays first**, with one card hidden. It takes cards below 15, counting aces as 11.
- Then you hit or hold. Over 21 you lose, even if the dealer has bust too.
- A win pays 1.5 times your wager. A tie returns it.

**Blackjack Solitaire** · `/solitaire`
Place cards one at a time, to make 21 in each of four rows and five columns. Slots 17 to 20 \
are discards. The game ends when 1 to 16 are full. Aim for 30 points.
```
Tally  21 20 19 18 17 less
Points  7  5  4  3  2    1
```
21 in two cards scores 10. Over 21 scores 0.

**More**
- **Hint** shows the best move, but keeps that game off the skill and Solitaire boards.
- **Review** tells luck from mistakes.
- Together: /table, /daily, /leaderboard
- Your money: /bankroll, /rebuy, /history
- About you: /profile, /fairness, /privacy""")


def help_screen() -> Screen:
    buttons = [
        Button(_("Play 21"), actions.Start("21"), BLUE),
        Button(_("Play Solitaire"), actions.Start("solitaire"), BLUE),
        Button(_("Daily deal"), actions.Start("daily")),
    ]
    return Screen(_(_TEXT), [buttons])
