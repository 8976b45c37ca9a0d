"""The daily deal's result says where it puts the player."""

import pytest

from bot.features.daily import screens
from core.admin.servers import set_banned
from core.days import DAY
from core.errors import Unavailable
from core.modes import daily
from core.privacy.status import set_hidden
from core.runtime.app import Caller
from tests.bot.features.test_daily import TO_MIDNIGHT
from tests.bot.features.test_solitaire import BEST
from tests.bot.people import labels
from tests.support import ALICE, BOB, GUILD, fill_board, pass_time

WORSE = range(16, 0, -1)
IN_A_DM = Caller(ALICE.id, ALICE.name)


@pytest.fixture(autouse=True)
def best_cards(stack):
    stack(BEST)


async def finish(app, who, slots=range(1, 17)):
    return await fill_board(app, who, (await daily.start(app, who)).layout, slots)


async def result(app, who):
    return (await screens.DailyPresenter().start(app, who)).text


async def test_it_gives_the_place_here_par_and_the_place_in_the_league(app, alice, bob, clock):
    await finish(app, BOB)  # in another server
    await alice.fill(await alice.slash("daily"))
    clock.advance(DAY)  # to Sunday
    await bob.fill(await bob.slash("daily"))
    await pass_time(app)
    shown = await alice.fill(await alice.slash("daily"), WORSE)
    assert "**#2** here today\n**#1** in this week's league" in shown.text
    assert f"Par is **{await daily.par(app, int(clock.now // DAY))}**" in shown.text
    assert "Rows score" not in shown.text
    assert labels(shown) == ["Review", "Leaderboard", "Share", "Home", "Remind me"]
    assert "**#1** here today\n**#2** in this week's league" in (await bob.slash("daily")).text


async def test_par_may_not_be_known_yet(app):
    await finish(app, ALICE)
    assert "Par is not worked out yet." in await result(app, ALICE)


async def test_outside_a_server_the_place_is_among_everyone_unless_hidden(app):
    await finish(app, Caller(BOB.id, BOB.name, GUILD + 1))
    await finish(app, ALICE, WORSE)
    assert "**#2** of everyone today" in await result(app, IN_A_DM)
    await set_hidden(app, ALICE, True)
    hidden = await result(app, IN_A_DM)
    assert "You are hidden" in hidden and "**#" not in hidden
    assert "**#1** here today" in await result(app, ALICE)


async def test_a_banned_player_has_no_place_and_takes_nobodys(app):
    await finish(app, ALICE)
    await finish(app, BOB, WORSE)
    await set_banned(app, BOB, GUILD, ALICE, True)
    banned = await result(app, ALICE)
    assert "You are banned" in banned and "**#" not in banned
    assert "**#1** here today" in await result(app, BOB)


async def test_an_older_deal_is_placed_in_its_own_day_and_week(alice, clock):
    clock.advance(DAY)  # to Sunday
    older, oldest = await alice.slash("daily"), await alice.slash("daily")
    shown = await alice.fill(await alice.slash("daily"), range(1, 16))
    clock.advance(TO_MIDNIGHT + 60)
    shown = await alice.press(shown, "16")
    assert "**#1** here yesterday\n**#1** in last week's league" in shown.text
    clock.advance(DAY)
    assert "\n**#1** in last week's league\n" in (await alice.press(older, "1")).text
    clock.advance(7 * DAY)
    assert "**#" not in (await alice.press(oldest, "1")).text


async def test_the_score_is_shown_even_if_the_places_cannot_be_read(alice, monkeypatch):
    async def fail(*_):
        raise Unavailable("down")

    monkeypatch.setattr(daily, "placing", fail)
    shown = await alice.fill(await alice.slash("daily"))
    assert "Game over! You scored 67 points." in shown.text and "**#" not in shown.text
