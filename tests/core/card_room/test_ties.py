"""An announcement lists everyone who shares its last place."""

from bot.feature_list import FEATURES
from bot.features.card_room.posts import news_screen
from core.admin import server_seasons, servers
from core.card_room import news, rooms
from core.days import DAY
from core.modes import daily
from core.operator.audit import audit
from tests.support import ALICE, GUILD, LOSE, fill_board, hold_a_round, pass_time, player

BEST, THIRD = range(16, 0, -1), range(1, 17)  # orders in which to fill the slots


async def post(app, name):
    return news_screen(FEATURES, (await news.claim(app, name, GUILD)).news).text


async def test_a_tie_for_third_place_is_in_the_days_and_the_weeks_post(app, clock, stack):
    stack("AS AH AD AC KS KH KD KC 2S 3S 4S 5S 6S 7S 8S 9S")
    clock.advance(DAY)  # to a Sunday
    await rooms.set_channel(app, ALICE, GUILD, 1)
    scores = []
    for number, slots in enumerate([BEST, BEST, THIRD, THIRD]):
        board = (await daily.start(app, player(number))).layout
        scores.append((await fill_board(app, player(number), board, slots)).score)
    assert scores[1] > scores[2] == scores[3]
    clock.advance(DAY)
    day, week = await post(app, news.DAY_POST), await post(app, news.WEEK_POST)
    for name in ("Nick 2", "Nick 3"):
        assert (day.count(name), week.count(name)) == (2, 1)


async def test_a_tie_for_tenth_place_is_in_the_seasons_post(app, stack):
    stack(LOSE)
    await rooms.set_channel(app, ALICE, GUILD, 1)
    await servers.set_economy(app, ALICE, GUILD, servers.EconomyChange(is_own=True))
    for number, wager in enumerate([*range(1, 10), 10, 10, 11], start=10):
        await hold_a_round(app, player(number), str(wager))
    _, season = await server_seasons.current_season(app, GUILD)
    await server_seasons.reset(app, ALICE, GUILD, season)
    for _step in range(5):
        await pass_time(app)
    text = await post(app, news.SEASON_POST)
    assert [f"Nick {number}" in text for number in range(10, 22)] == [True] * 11 + [False]
    assert not [each for each in (await audit(app)).problems if "leader" in each]
