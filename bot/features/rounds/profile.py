"""The lines of a profile that the games for money share."""

from bot.framework import markup
from bot.framework.markup import lines
from core.coaching.accuracy import GRADES_NEEDED, accuracy
from core.money import dollars
from core.storage.rows import Scorecard
from core.translation import _, ngettext


def results(card: Scorecard) -> str:
    return lines(
        _(
            "Won {wins} · Tied {ties} · Lost {losses}",
            wins=markup.number(card.wins),
            ties=markup.number(card.ties),
            losses=markup.number(card.losses),
        ),
        _(
            "Net {net} · Biggest win {biggest}",
            net=dollars(card.net, signed=True),
            biggest=dollars(card.biggest_win),
        ),
    )


def accuracy_line(grades: str) -> str:
    if (share := accuracy(grades)) is None:
        return ngettext(
            "Accuracy: needs {count} more decision",
            "Accuracy: needs {count} more decisions",
            GRADES_NEEDED - len(grades),
        )
    return ngettext(
        "Accuracy {percent} over {count} decision",
        "Accuracy {percent} over {count} decisions",
        len(grades),
        percent=markup.percent(share),
    )
