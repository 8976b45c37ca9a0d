import pytest

from bot.feature_list import FEATURES
from bot.features.card_room.posts import news_screen
from bot.framework import render
from core.card_room.news import DayNews, SeasonNews, WeekNews
from core.modes.daily.leaderboards import MOST_WINNERS
from core.rankings.standings import Standing

TIED = [Standing(1, number, "*" * 32, 335) for number in range(MOST_WINNERS)]
RICHEST = [Standing(1, number, "*" * 32, 10**18) for number in range(1000)]


def assert_fits_a_post(shown):
    assert 0 < render.channel_message(shown)["view"].content_length() <= 4000


@pytest.mark.parametrize(
    "news",
    [
        DayNews(22_000, TIED, 67, TIED, ends_week=False),
        WeekNews(22_000, TIED, TIED),
        SeasonNews(1, RICHEST, 2_000_000_000),
    ],
)
async def test_the_longest_announcements_fit_a_message(news):
    assert_fits_a_post(news_screen(FEATURES, news))


def test_those_in_a_huge_tie_who_do_not_fit_are_counted():
    text = news_screen(FEATURES, SeasonNews(1, RICHEST, 2_000_000_000)).text
    assert f"and {len(RICHEST) - text.count('#1 ')} more players with $" in text
