"""What the bot says when Discord hides, refuses or limits something."""

from bot.feature_list import FEATURES
from bot.features import privacy
from bot.features.card_room import cog, posts, status
from bot.framework import notices
from bot.framework.presenters import LEADERS_SHOWN
from core.card_room.news import DayNews
from core.privacy.exports import Export
from tests.languages.samples.values import LEADERS
from tests.largest import DAY, ID, NAME


def prizes():
    for hidden in (1, 500):
        yield cog.prize_question(cog.ConfirmPrize(ID, ID, ID), NAME, hidden)
    yield cog.prize_kept()
    yield status.refused_line("ж" * 40)


def replies():
    yield notices.forced_private()
    yield notices.upload_failed("ж" * 40)
    yield privacy.exported(privacy.ExportData(ID, 0, 0), Export(b"{}", None)).fallback


def ties():
    for left_out in (1, 1000):
        tied = LEADERS[:1] * (LEADERS_SHOWN + left_out)
        yield posts.news_screen(FEATURES, DayNews(DAY, tied, 67, tied, ends_week=False))
